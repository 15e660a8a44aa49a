"""Samples to verdicts: the transcriber, its engines, and the policy to act, ask or ignore."""
