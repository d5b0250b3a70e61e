"""From a transcript to its findings."""
