"""A voice-driven host for Pyramid and Bullshit. Only the command line is public; see docs/formats.md."""

import os

# Two libraries report to their makers unless told not to before they load. Every process of ours starts here.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
# numpy's products here are small, and its spare threads would spin after each, in the recogniser's way.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
