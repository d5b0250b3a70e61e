"""Trains the pointer."""
