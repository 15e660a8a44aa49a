"""Data only: what may be said, and what the host says back."""
