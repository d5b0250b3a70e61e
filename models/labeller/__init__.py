"""The trained tier: a small encoder that labels each line of a window in one pass."""
