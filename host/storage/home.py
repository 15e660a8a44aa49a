import os
from pathlib import Path

import platformdirs


def home() -> Path:
    """Where saved nights and settings live."""
    if chosen := os.environ.get("PYRAMID_HOST_HOME"):
        return Path(chosen).expanduser()
    return platformdirs.user_data_path("pyramid-host", appauthor=False)


def nights_folder() -> Path:
    return home() / "nights"
