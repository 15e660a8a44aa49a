"""Samples to verdicts: utterances, recognisers, and the policy to act, ask or ignore."""
