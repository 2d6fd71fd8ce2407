"""Numbers as people read them."""


def format_number(number: float) -> str:
    """Inches or AP: to two places at most."""
    return f"{round(number, 2) + 0.0:g}"


def counted(number: float, one: str, many: str = "") -> str:
    return f"{number:g} {one if number == 1 else many or one + 's'}"
