"""The adapter that teaches SmolLM2-1.7B to word minutes."""
