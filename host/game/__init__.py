"""The rules: state + command -> state + events. No clock, audio, files or English."""
