"""The points lab: what profiles are worth, found by playing real battles."""
