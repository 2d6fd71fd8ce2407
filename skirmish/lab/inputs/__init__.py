"""Reads the lab's input files, and writes a template spreadsheet."""
