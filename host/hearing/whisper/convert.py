"""Turns the published Whisper weights into the two ONNX graphs that `network.py` runs."""

import json
from pathlib import Path

import numpy as np

from ...networks.graph import Graph
from ...networks.weights import Weights

HEAD_SIZE = 64  # in every Whisper
VOICE_LAYERS = 3  # these still hold who speaks; later ones keep little but the words


def convert(source: Path, adapter: Path, target: Path) -> None:
    config = json.loads((source / "config.json").read_text("utf-8"))
    weights = Weights(source / "model.safetensors", adapter, prefix="model.")
    _encoder(Graph(weights, target / "encoder.onnx", fine=False), config)
    _decoder(Graph(weights, target / "decoder.onnx", fine=True), config)
    np.save(target / "embeddings.npy", np.array(weights["decoder.embed_tokens.weight"], np.float16))


def _encoder(g: Graph, config: dict[str, int]) -> None:
    """`frames` picks the rows that go on, `positions` places them in the 30 s window, `bias` weighs them."""
    x = g.input("mel", 1, config["num_mel_bins"], "mel_frames")
    frames, positions = (g.input(name, "rows", integer=True) for name in ("frames", "positions"))
    bias = g.input("bias", "rows")
    for name, stride in (("encoder.conv1", 1), ("encoder.conv2", 2)):
        x = g.gelu(
            g.op(
                "Conv", x, g.weight(f"{name}.weight"), g.weight(f"{name}.bias"), pads=[1, 1], strides=[stride]
            )
        )
    x = g.op("Gather", g.op("Transpose", g.reshape(x, config["d_model"], -1)), frames)
    early = [x]
    x = g.op("Add", x, g.op("Gather", g.weight("encoder.embed_positions.weight"), positions))
    for index in range(config["encoder_layers"]):
        layer = f"encoder.layers.{index}"
        normed = g.norm(f"{layer}.self_attn_layer_norm", x)
        keys, values = _keys_and_values(g, f"{layer}.self_attn", normed)
        x = _feed_forward(
            g, layer, g.op("Add", x, _attend(g, f"{layer}.self_attn", normed, keys, values, bias))
        )
        early.append(x)
        if index + 1 == VOICE_LAYERS:
            g.output("early_layers", g.op("Concat", *early, axis=1))
    x = g.norm("encoder.layer_norm", x)
    g.fine = True  # what follows is the decoder's, and rounding it shows in the probabilities
    for index in range(config["decoder_layers"]):
        keys, values = _keys_and_values(g, f"decoder.layers.{index}.encoder_attn", x)
        g.output(f"audio_keys{index}", keys)
        g.output(f"audio_values{index}", values)
    g.save()


def _decoder(g: Graph, config: dict[str, int]) -> None:
    """Each row is one token of any hypothesis; `mask` lets it see its own ancestors only."""
    heads = config["d_model"] // HEAD_SIZE
    x = g.input("embedded", "rows", config["d_model"])
    positions = g.input("positions", "rows", integer=True)
    x = g.op("Add", x, g.op("Gather", g.weight("decoder.embed_positions.weight"), positions))
    mask, bias = g.input("mask", "rows", "all_rows"), g.input("bias", "frames")
    for index in range(config["decoder_layers"]):
        layer = f"decoder.layers.{index}"
        normed = g.norm(f"{layer}.self_attn_layer_norm", x)
        keys, values = _keys_and_values(g, f"{layer}.self_attn", normed)
        keys = g.op("Concat", g.input(f"keys{index}", heads, HEAD_SIZE, "past"), keys, axis=2)
        values = g.op("Concat", g.input(f"values{index}", heads, "past", HEAD_SIZE), values, axis=1)
        g.output(f"new_keys{index}", keys)
        g.output(f"new_values{index}", values)
        x = g.op("Add", x, _attend(g, f"{layer}.self_attn", normed, keys, values, mask))
        keys = g.input(f"audio_keys{index}", heads, HEAD_SIZE, "frames")
        values = g.input(f"audio_values{index}", heads, "frames", HEAD_SIZE)
        normed = g.norm(f"{layer}.encoder_attn_layer_norm", x)
        x = _feed_forward(
            g, layer, g.op("Add", x, _attend(g, f"{layer}.encoder_attn", normed, keys, values, bias))
        )
    x = g.norm("decoder.layer_norm", g.op("Gather", x, g.input("wanted", "answers", integer=True)))
    g.output("log_probabilities", g.op("LogSoftmax", g.linear("decoder.embed_tokens", x), axis=-1))
    g.save()


def _keys_and_values(g: Graph, name: str, x: str) -> tuple[str, str]:
    return g.heads(f"{name}.k_proj", x, HEAD_SIZE, keys=True), g.heads(f"{name}.v_proj", x, HEAD_SIZE)


def _attend(g: Graph, name: str, x: str, keys: str, values: str, bias: str) -> str:
    queries = g.heads(f"{name}.q_proj", x, HEAD_SIZE, scale=HEAD_SIZE**-0.5)
    return g.linear(f"{name}.out_proj", g.attention(queries, keys, values, bias))


def _feed_forward(g: Graph, layer: str, x: str) -> str:
    hidden = g.gelu(g.linear(f"{layer}.fc1", g.norm(f"{layer}.final_layer_norm", x)))
    return g.op("Add", x, g.linear(f"{layer}.fc2", hidden))
