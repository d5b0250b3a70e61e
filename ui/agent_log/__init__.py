"""The page for a Claude Code session log."""
