"""Ready-made documents, built from the findings with no model."""
