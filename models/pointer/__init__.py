"""The pointer: which words name an item or a topic."""
