"""The running host: one loop that owns the game and joins ears, voice and journal."""
