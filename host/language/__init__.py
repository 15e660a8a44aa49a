"""Words to commands and events to words, driven by the files in grammars/."""
