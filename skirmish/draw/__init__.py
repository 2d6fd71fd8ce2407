"""Tables and figures on pygame surfaces. Needs no display."""
