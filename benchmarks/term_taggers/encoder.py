"""A frozen pretrained encoder's states for each word piece, computed once and kept on disk."""

import shelve
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray

_BATCH = 32


class Pieces(NamedTuple):
    offsets: NDArray[np.int_]  # [piece, 2], in characters
    states: NDArray[np.float16]  # [piece, layer, unit]

    def mean(self, start: int, stop: int) -> NDArray[np.float16]:
        """The mean state of the pieces that overlap these characters."""
        own = self.states[(self.offsets[:, 0] < stop) & (self.offsets[:, 1] > start)]
        return own[0] if len(own) == 1 else own.mean(axis=0)


def encode(texts: Sequence[str], model: str, layers: Sequence[int], cache: Path) -> list[Pieces]:
    cache.mkdir(parents=True, exist_ok=True)
    with shelve.open(str(cache / "-".join([*model.split("/"), *map(str, layers)]))) as stored:
        if missing := {text for text in texts if text not in stored}:
            stored.update(_run(sorted(missing), model, layers))
        return [stored[text] for text in texts]


def _run(texts: list[str], model: str, layers: Sequence[int]) -> Iterator[tuple[str, Pieces]]:
    from transformers import AutoModel, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(model, add_prefix_space=True)
    network = AutoModel.from_pretrained(model, num_hidden_layers=max(layers), add_pooling_layer=False).eval()
    texts = sorted(texts, key=lambda text: len(tokenizer.tokenize(text)))
    for first in range(0, len(texts), _BATCH):
        batch = texts[first : first + _BATCH]
        inputs = tokenizer(batch, padding=True, return_offsets_mapping=True, return_tensors="pt")
        offsets = inputs.pop("offset_mapping").numpy()
        with torch.inference_mode():
            hidden = network(**inputs, output_hidden_states=True).hidden_states
            states = torch.stack([hidden[layer] for layer in layers], dim=2).half().numpy()
        for text, own_offsets, own_states in zip(batch, offsets, states, strict=True):
            written = own_offsets[:, 1] > own_offsets[:, 0]
            yield text, Pieces(own_offsets[written], own_states[written])
