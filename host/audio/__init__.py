"""Sound in and out: devices, files and echo cancelling. Knows nothing of the game."""
