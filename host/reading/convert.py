"""Turns MiniLM and its adapter into the two ONNX graphs that `network.py` runs."""

from pathlib import Path

import numpy as np

from ..networks.graph import Graph
from ..networks.weights import Weights

LAYERS, HEADS, WIDTH = 12, 12, 384
WRITER_WIDTH = 256
WORDS = "embeddings.word_embeddings.weight"
POSITIONS, SEGMENTS = (f"embeddings.{part}_embeddings.weight" for part in ("position", "token_type"))


def convert(source: Path, adapter: Path, target: Path) -> None:
    weights = Weights(source / "model.safetensors", adapter)
    _encoder(Graph(weights, target / "encoder.onnx", fine=True))
    _writer(Graph(weights, target / "writer.onnx", fine=True))
    np.save(target / "embeddings.npy", np.array(weights[WORDS] + weights[SEGMENTS][0], np.float16))


def _encoder(g: Graph) -> None:
    marks = g.op("MatMul", g.input("marks", "tokens", "kinds"), g.weight("marks"))
    positions = g.op("Gather", g.weight(POSITIONS), g.input("positions", "tokens", integer=True))
    x = g.norm("embeddings.LayerNorm", g.op("Sum", g.input("embedded", "tokens", WIDTH), marks, positions))
    size, apart = WIDTH // HEADS, g.input("apart", "tokens", "tokens")
    for index in range(LAYERS):
        layer = f"encoder.layer.{index}"
        mixed = g.attention(
            g.heads(f"{layer}.attention.self.query", x, size, scale=size**-0.5),
            g.heads(f"{layer}.attention.self.key", x, size, keys=True),
            g.heads(f"{layer}.attention.self.value", x, size),
            g.op("Mul", apart, g.weight(f"{layer}.apart")),  # how far each head keeps the two lines apart
        )
        x = _added(g, f"{layer}.attention.output", x, mixed)
        x = _added(g, f"{layer}.output", x, g.gelu(g.linear(f"{layer}.intermediate.dense", x)))
    g.output("keys", g.linear("writer.keys", x))
    g.output("values", g.linear("writer.values", x))
    gist = g.op("MatMul", g.input("share", 1, "tokens"), x)
    g.output("gist", g.linear("writer.gist", gist))
    g.save()


def _added(g: Graph, name: str, x: str, more: str) -> str:
    return g.norm(f"{name}.LayerNorm", g.op("Add", x, g.linear(f"{name}.dense", more)))


def _writer(g: Graph) -> None:
    """One step: from the last choice to the chances of each word of the vocabulary and each token."""
    memory, chosen, gist = (g.input(name, 1, WRITER_WIDTH) for name in ("memory", "chosen", "gist"))
    trail = g.input("trail", "tokens", 3)
    keys, values = (
        g.op(
            "Add",
            g.input(name, "tokens", WRITER_WIDTH),
            g.op("MatMul", trail, g.weight(f"writer.{name}.trail")),
        )
        for name in ("keys", "values")
    )

    def scores(name: str, x: str) -> str:
        return g.op("Gemm", g.linear(name, x, WRITER_WIDTH**-0.5), keys, transB=1)

    both = g.op("Concat", memory, chosen, gist, axis=1)
    glimpse = g.op("MatMul", g.op("Softmax", scores("writer.look", both)), values)
    seen = g.op("Concat", both, glimpse, axis=1)
    change = g.op("Sub", g.op("Tanh", g.linear("writer.new", seen)), memory)
    memory = g.op("Add", memory, g.op("Mul", g.op("Sigmoid", g.linear("writer.gate", seen)), change))
    g.output("new_memory", memory)
    pointing = g.op("Add", scores("writer.point", memory), g.input("bias", 1, "tokens"))
    g.output("chances", g.op("Softmax", g.op("Concat", g.linear("writer.word", memory), pointing, axis=1)))
    g.save()
