"""Text to speech, and the queue of what the host has to say."""
