"""Refits every fitted number in order, and stamps it. docs/calibration.md is the manual."""
