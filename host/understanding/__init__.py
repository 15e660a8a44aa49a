"""From what people really say to the canonical forms."""
