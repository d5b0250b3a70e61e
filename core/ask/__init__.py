"""Questions about one meeting or many, answered from what was said."""
