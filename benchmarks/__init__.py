import skirmish.draw  # noqa: F401  (quietens pygame before anything here imports it)
