"""What a source is, and what reading it would take."""
