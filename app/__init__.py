"""Start-up, the command line and the MCP server."""
