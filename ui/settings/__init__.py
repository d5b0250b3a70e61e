"""Standing choices and models."""
