"""All the meetings: the sidebar, search, questions and open actions."""
