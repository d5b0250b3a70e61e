"""Domains: what to look for in a kind of meeting, described in YAML."""
