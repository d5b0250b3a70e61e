"""The engines, the process that hosts them, and the models that they load."""

import os

# These libraries read their switches once, at import.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
# llama.cpp's threads would spin while they wait, which stalls it when a call has a core.
os.environ.setdefault("OMP_WAIT_POLICY", "passive")
