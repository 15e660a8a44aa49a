"""From lines of talk to moves. `verdict.py` says why the host acts, asks or keeps quiet."""
