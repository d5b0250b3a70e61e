"""Copying and exporting."""
