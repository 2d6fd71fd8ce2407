"""Whether a price is fair, given what the profile was found to be worth."""

Interval = tuple[float, float]
FAIR_WITHIN = 0.15
MORE_BATTLES = "More battles would tell."
_FEWEST_PAIRS = 10  # with a profile in them, for any verdict


def verdict_on(
    price: float, fair: float, interval: Interval, here: Interval, pairs: int, unused: list[str]
) -> tuple[str, str]:
    """The verdict, and the reason if it is unknown. `here` is the interval for this list alone."""
    if pairs < _FEWEST_PAIRS:
        return "unknown", "It has fought too few battles."
    if unused:
        return "unknown", f"Never came into play: {', '.join(unused)}."
    if verdict := _verdict(price, fair, *interval):
        return verdict, ""
    if verdict := _verdict(price, fair, *here):
        return "unknown", f"It is {verdict} in this company, but might not be in another."
    return "unknown", MORE_BATTLES


def _verdict(price: float, fair: float, low: float, high: float) -> str:
    if price * (1 - FAIR_WITHIN) <= low and high <= price * (1 + FAIR_WITHIN):
        return "fair"
    if low > price and fair > price * (1 + FAIR_WITHIN):
        return "cheap"
    return "dear" if high < price and fair < price * (1 - FAIR_WITHIN) else ""
