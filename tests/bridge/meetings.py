def encounter(**changes):
    """An ambush of a party with someone in each of the usual roles, unless it is changed."""
    counts = {"sergeant": 1, "guide": 1, "askari": 10, "bearer": 8}
    return {
        "format": "skirmish-encounter",
        "version": 1,
        "id": "meeting",
        "kind": "ambush",
        "terrain": "veldt",
        "explorer": {},
        "followers": [{"role": role, "count": count} for role, count in counts.items()],
        "opposition": {"warriors": 16},
    } | changes
