"""The points lab, for those who never use a terminal."""
