"""One module for each group of commands. Each imports its work only when called."""
