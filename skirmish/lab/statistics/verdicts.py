"""Whether a price is fair, given what the profile was found to be worth."""

FAIR_WITHIN = 0.15
_FEWEST_PAIRS = 10  # with a profile in them, for any verdict


def verdict_on(
    price: float, fair: float, interval: tuple[float, float], pairs: int, unused: list[str]
) -> tuple[str, str]:
    """And why, if it is unknown."""
    low, high = interval
    if pairs < _FEWEST_PAIRS:
        return "unknown", "It has fought too few battles."
    if unused:
        return "unknown", f"Never came into play: {', '.join(unused)}."
    if price * (1 - FAIR_WITHIN) <= low and high <= price * (1 + FAIR_WITHIN):
        return "fair", ""
    if low > price and fair > price * (1 + FAIR_WITHIN):
        return "cheap", ""
    if high < price and fair < price * (1 - FAIR_WITHIN):
        return "dear", ""
    return "unknown", "More battles would tell."
