"""Writes what transformers' Whisper makes of speech.flac, for test_reference.py. Needs the bench group.

Run: python tests/hearing/reference/make.py. The clip is flite's voice rms.
"""

import json
from pathlib import Path

import soundfile
import torch
from transformers import AutoTokenizer, WhisperFeatureExtractor, WhisperForConditionalGeneration

HERE = Path(__file__).parent
TEXTS = (
    " seven of hearts",
    " Alice, Bob, Carol",
    " I don't think he's got it, we'll see what they've done, I'm sure you're right",
    " Zoë, Mary-Jane, D.J., O'Neill, Siobhán",
    " Bob 2, Player #2, R2D2, 1984, big_tom",
    " Даша, 美咲, محمد, Σοφία",
    " Bullshit!!! Really...?",
)
NAMES = ["Alice", "Bob"]
MEL_STEP, LIKELIEST = 16, 3


def main():
    samples, rate = soundfile.read(HERE / "speech.flac", dtype="float32")
    mel = WhisperFeatureExtractor()(samples, sampling_rate=rate, return_tensors="pt").input_features
    tokenizer = AutoTokenizer.from_pretrained("openai/whisper-base", language="en", task="transcribe")
    prompt = [*map(int, tokenizer.get_prompt_ids(", ".join(NAMES))), *tokenizer.prefix_tokens]
    frames = mel[0, :, : len(samples) // 160 : MEL_STEP].double().numpy().round(3).tolist()
    reference = {
        "mel": {"step": MEL_STEP, "bands": frames},
        "tokens": {text: tokenizer.encode(text, add_special_tokens=False) for text in TEXTS},
        "prompt": {"names": NAMES, "tokens": prompt},
        **{size: steps(size, mel, prompt, tokenizer.eos_token_id) for size in ("tiny", "base")},
    }
    (HERE / "whisper.json").write_text(json.dumps(reference, separators=(",", ":")) + "\n", "utf-8")


@torch.no_grad()
def steps(size, mel, prompt, end):
    """At each step of a greedy transcription, the likeliest tokens and their log-probabilities."""
    model = WhisperForConditionalGeneration.from_pretrained(f"openai/whisper-{size}", dtype=torch.float32)
    audio, tokens, found = model.model.encoder(mel), list(prompt), []
    while tokens[-1] != end:
        logits = model(encoder_outputs=audio, decoder_input_ids=torch.tensor([tokens])).logits[0, -1]
        scores, best = logits.log_softmax(-1).topk(LIKELIEST)
        found.append({"tokens": best.tolist(), "scores": scores.double().numpy().round(3).tolist()})
        tokens.append(int(best[0]))
    return found


if __name__ == "__main__":
    main()
