"""Packet folders on disk."""
