"""Media jobs for assistants: a source is opened once, and text tracks are made from it."""
