"""What the terminal shows, and the keyboard."""
