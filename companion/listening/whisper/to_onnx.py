"""Turns Whisper's published weights into two small ONNX models, with no need of PyTorch.

The encoder takes a window of any length. The decoder takes a whole tree of tokens at once, with a mask that shows each
token only its own ancestors, so that all the hearings of an utterance share one memory and one pass over the weights.
"""

import hashlib
import json
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

from companion.listening.whisper.graph import Graph, Weights

_ADAPTED = "f8c802a16c1a"  # the mark of Whisper base; the adapter and the speller mean nothing to another model


def convert(published: Path, folder: Path, adapter: Path | None) -> None:
    config = json.loads((published / "config.json").read_text(encoding="utf-8"))
    stored = load_file(published / "model.safetensors")
    weights = {name.removeprefix("model."): np.asarray(value, np.float32) for name, value in stored.items()}
    mark = hashlib.sha256(weights["encoder.layer_norm.weight"].tobytes()).hexdigest()[:12]
    adapted = adapter is not None and mark == _ADAPTED
    if adapter and adapted:
        weights |= with_adapter(weights, load_file(adapter))
    heads, layers = config["decoder_attention_heads"], config["decoder_layers"]
    _encoder(Graph(weights, heads), config["encoder_layers"], layers, folder / "encoder.onnx")
    _decoder(Graph(weights, heads), layers, folder / "decoder.onnx")
    about = {
        "adapted": adapted,
        "bands": config["num_mel_bins"],
        "never": config.get("suppress_tokens") or [],
        "tokens": vocabulary(published / "tokenizer.json", config["vocab_size"]),
    }
    (draft := folder / "about.part").write_text(json.dumps(about), encoding="utf-8")
    draft.replace(folder / "about.json")


def with_adapter(weights: Weights, adapter: Weights) -> Weights:
    """The weights that it changes. It holds each change whole, or as two thin matrices to be multiplied."""
    changes = {name: np.asarray(value, np.float32) for name, value in adapter.items()}
    for name in [name.removesuffix(".up") for name in changes if name.endswith(".up")]:
        changes[name] = changes.pop(f"{name}.up") @ changes.pop(f"{name}.down")
    return {name: weights[name] + change.reshape(weights[name].shape) for name, change in changes.items()}


def vocabulary(file: Path, size: int = 0) -> list[str]:
    tokenizer = json.loads(file.read_text(encoding="utf-8"))
    tokens = {number: token for token, number in tokenizer["model"]["vocab"].items()}
    tokens |= {added["id"]: added["content"] for added in tokenizer["added_tokens"]}
    return [tokens.get(number, f"<|{number}|>") for number in range(size or len(tokens))]


def _encoder(g: Graph, layers: int, decoder_layers: int, path: Path) -> None:
    """It gives its frames, and then the keys and values that each layer of the decoder attends to."""
    x = "mel"
    for stride in (1, 2):
        weight, bias = (g.weights[f"encoder.conv{stride}.{part}"] for part in ("weight", "bias"))
        x = g.gelu(g.op("Conv", x, weight, bias, pads=[1, 1], strides=[stride]))
    x = g.op("Transpose", g.op("Squeeze", x, [0]))
    x = g.op("Add", x, g.op("Slice", g.weights["encoder.embed_positions.weight"], [0], g.op("Shape", x, end=1)))
    for layer in (f"encoder.layers.{number}" for number in range(layers)):
        normal, attention = g.norm(x, f"{layer}.self_attn_layer_norm"), f"{layer}.self_attn"
        x = g.feed_forward(g.op("Add", x, g.attend(normal, attention, *g.keys_and_values(normal, attention))), layer)
    x = g.norm(x, "encoder.layer_norm")
    heard = [g.keys_and_values(x, f"decoder.layers.{number}.encoder_attn") for number in range(decoder_layers)]
    g.save(path, {"mel": np.float32}, [x, *(name for pair in heard for name in pair)])


def _decoder(g: Graph, layers: int, path: Path) -> None:
    """It gives the log probabilities of what follows the tokens in `asked`, and then its longer memory."""
    embeddings = g.weights["decoder.embed_tokens.weight"].astype(np.float16)
    x = g.op("Cast", g.op("Gather", embeddings, "tokens"), to=1)
    x = g.op("Add", x, g.op("Gather", g.weights["decoder.embed_positions.weight"], "places"))
    memory: list[str] = []
    for number in range(layers):
        layer, k, v = f"decoder.layers.{number}", 2 * number, 2 * number + 1
        normal = g.norm(x, f"{layer}.self_attn_layer_norm")
        keys, values = g.keys_and_values(normal, f"{layer}.self_attn")
        memory += [g.op("Concat", f"memory{k}", keys, axis=2), g.op("Concat", f"memory{v}", values, axis=1)]
        x = g.op("Add", x, g.attend(normal, f"{layer}.self_attn", memory[k], memory[v], "mask"))
        normal = g.norm(x, f"{layer}.encoder_attn_layer_norm")
        x = g.feed_forward(g.op("Add", x, g.attend(normal, f"{layer}.encoder_attn", f"heard{k}", f"heard{v}")), layer)
    logits = g.linear(g.norm(g.op("Gather", x, "asked"), "decoder.layer_norm"), "decoder.embed_tokens")
    floats = ["mask", *(f"{kind}{number}" for kind in ("heard", "memory") for number in range(2 * layers))]
    inputs = dict.fromkeys(["tokens", "places", "asked"], np.int64) | dict.fromkeys(floats, np.float32)
    g.save(path, inputs, [g.op("LogSoftmax", logits), *memory])
