"""The jobs that chain the stages, for the window, the command line and MCP alike."""
