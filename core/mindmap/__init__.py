"""A meeting as a tree, drawn for Mermaid and in plain text."""
