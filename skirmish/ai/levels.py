"""The computer's levels by name. Menus read this without loading the engine."""

LEVELS = ("veteran", "master", "recruit", "rush", "random")
_AS_OFFERED = ("recruit", "veteran", "master", "rush", "random")
WITH_TEMPERAMENT = ("recruit", "veteran", "master")
HUMAN, ONLINE = "human", "online"
SEATS: dict[str, str] = {
    HUMAN: "Person",
    ONLINE: "Friend online",
    **{level: level.title() for level in _AS_OFFERED},
}
