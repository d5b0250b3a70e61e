"""The writer: Flan-T5, taught to put an item into one line."""
