"""Recordings: what is in them, and their sound as samples."""
