"""Whether a price is fair, given what the profile was found to be worth."""

import math

Interval = tuple[float, float]
FAIR_WITHIN = 0.15
# Standard errors in a verdict's interval. One look would need 1.96, but each stage is another chance to err.
WATCHED_Z = 2.55
# No interval is narrower than this share, which is about how far a price may be from that by wins alone.
_LEAST_MARGIN = 0.04
SETTLED = 0.06  # an audit stops when `WATCHED_Z` errors are no more than this share of every estimate
_NARROWEST = math.hypot(SETTLED, _LEAST_MARGIN)  # the margin that running longer is sure to reach
SAME_COST = 0.05  # two forces whose costs differ by no more than this are an even match
EVEN_WITHIN = 0.05  # of a score of a half
ON_THE_EDGE = "too near the edge of fair to call"
FEWEST_PAIRS = 10  # with a profile in them, for any verdict


def watched_interval(fair: float, error: float) -> Interval:
    """It reaches further up than down, since a worth that is found too low gets too small an error too."""
    margin = math.hypot(WATCHED_Z * error, _LEAST_MARGIN * fair)
    lean = margin * min(1.0, margin / max(fair, 1e-9)) / 2
    return fair - margin + lean * (margin < fair / 2), fair + margin + lean


def verdict_on(
    price: float, fair: float, interval: Interval, pairs: int, unused: list[str], games: int
) -> tuple[str, str]:
    """The verdict, and the reason if it is unknown. `pairs` had the profile in them, of `games` in all."""
    (low, high), least, most = interval, price * (1 - FAIR_WITHIN), price * (1 + FAIR_WITHIN)
    if pairs < FEWEST_PAIRS:
        return "unknown", "It has fought too few battles."
    if unused:
        return "unknown", f"Never came into play: {', '.join(unused)}."
    if least <= low and high <= most:
        return "fair", ""
    if low > price and fair > most:
        return "cheap", ""
    if high < price and fair < least:
        return "dear", ""
    # The interval must shrink to this to give a verdict, if the estimate stays where it is.
    margin, middle = (high - low) / 2, (high + low) / 2
    needed = min(middle - least, most - middle) if least <= fair <= most else abs(middle - price)
    if margin > fair / 2:
        return "unknown", "Its battles have said little about its worth so far."
    narrowest, floor = _NARROWEST * fair, _LEAST_MARGIN * fair
    if narrowest <= needed < margin:
        more = games * ((margin**2 - floor**2) / (needed**2 - floor**2) - 1)
        return "unknown", f"About {max(100, int(float(f'{more:.1g}'))):,} more battles should tell."
    edge = f"{abs(fair / price - 1):.0%} {'more' if fair > price else 'less'}"
    if margin > 1.2 * narrowest:
        return "unknown", f"It seems worth {edge}. More battles would narrow that, but may give no verdict."
    return "unknown", f"It is worth {edge}, which is {ON_THE_EDGE}."
