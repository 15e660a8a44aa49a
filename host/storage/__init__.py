"""What is kept on disk: saved nights, settings and house rules."""
