"""From lines of talk to the moves that were meant. `verdict.py` says why the host acts, asks or keeps quiet."""
