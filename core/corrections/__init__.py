"""The user's corrections: a log of edits, laid over what the pipeline found."""
