"""The pipeline and its types, with no Qt and no inference engine."""
