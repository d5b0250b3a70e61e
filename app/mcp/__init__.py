"""The MCP server: thin tools over the jobs, tracks, storyboards and library of `core`."""
