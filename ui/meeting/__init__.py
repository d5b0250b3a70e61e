"""One open meeting: checking and correcting it."""
