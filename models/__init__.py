"""The engines, the process that hosts them, and the models that they load."""

import os

# These libraries read their switches once, at import.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
