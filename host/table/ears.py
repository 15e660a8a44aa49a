"""Runs the listener beside the loop, and hands it what was heard."""


class Ears:
    def __init__(self) -> None:
        self.listening = False
        self.level = 0.0

    def press(self) -> None:
        """Push-to-talk: the next few seconds are meant for the host."""
