"""A voice-driven host for Pyramid and Bullshit. Only the command line is public; see docs/formats.md."""
