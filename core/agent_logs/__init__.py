"""Where the tokens, tool calls and errors of a Claude Code session went."""
