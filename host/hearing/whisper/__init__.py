"""Whisper, held to the sentences that the game expects."""
