"""Inspect, preview and read: a source's evidence as files that an agent can cite."""
