"""Tables and figures on pygame surfaces. Needs no display."""

import os

# Standard output is for our own answers, which may be JSON.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
