"""An engine and game for the tabletop rules SuperSystem Colonial.

The commands, the file formats and the names in `skirmish.api.__all__` are the public interface.
Every other module is private, and may change in any release.
"""

__version__ = "0.2.0"
__all__ = ["__version__"]
