"""An engine and game for the tabletop rules SuperSystem Colonial.

The commands and the file formats are the public interface. Every module in this package is
private, and may change in any release.
"""

__version__ = "0.1.0"
__all__ = ["__version__"]
