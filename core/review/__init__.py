"""Checks a packet as it lies on disk."""
