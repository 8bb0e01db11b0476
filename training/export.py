"""Writes the student as ONNX, and checks that the export agrees with the trained network."""

import json
import logging
from pathlib import Path

import numpy as np
import onnx
import torch
from torch import Tensor, nn

from gamesum.reader import NETWORK_FILE, TOKENIZER_FILE, Reader
from training import corpus, student
from training.fitting import predict, tokenizer

log = logging.getLogger(__name__)
# The tests hold the shipped file to what PyTorch gave for these invented sentences.
PROBES = Path(__file__).parents[1] / "tests/data/reader-probes.json"
_TOLERANCE = 0.05


class _ByteEmbedding(nn.Module):
    """A quarter of the size. The rest stays in floats, so a sentence reads the same in any batch."""

    def __init__(self, table: Tensor) -> None:
        super().__init__()
        self.register_buffer("scales", table.abs().amax(dim=1, keepdim=True) / 127)
        self.register_buffer("table", (table / self.get_buffer("scales")).round().to(torch.int8))

    def forward(self, ids: Tensor) -> Tensor:
        return self.get_buffer("table")[ids].float() * self.get_buffer("scales")[ids]


def export_reader(data: Path, work: Path) -> None:
    trained, small = student.load(work / "student.pt"), student.load(work / "student.pt")
    small.embedding = _ByteEmbedding(trained.embedding.weight.detach())
    outputs = ["presence", "polarity", "quotable"]
    torch.onnx.export(
        small,
        (torch.ones(2, 5, dtype=torch.int64),),
        NETWORK_FILE,
        input_names=["ids"],
        output_names=outputs,
        dynamic_axes={"ids": {0: "sentences", 1: "pieces"}} | {name: {0: "sentences"} for name in outputs},
        dynamo=False,
    )
    model = onnx.load(NETWORK_FILE)
    onnx.helper.set_model_props(model, {"thumb": json.dumps(trained.head.thumb.tolist())})
    onnx.save(model, NETWORK_FILE)
    tokenizer().save(str(TOKENIZER_FILE), pretty=False)

    def presence(texts: list[str]) -> np.ndarray:
        return predict(trained, [encoding.ids for encoding in tokenizer().encode_batch(texts)])[0].sigmoid().numpy()

    texts = [example.text for example in corpus.split(corpus.base_labels(data))[1]]
    gap = np.abs(Reader().scores(texts).presence - presence(texts)).max()
    log.info("largest gap between ONNX and PyTorch: %.4f", gap)
    if gap > _TOLERANCE:
        raise RuntimeError(f"The export differs from the trained network by {gap:.3f}.")
    probes = list(json.loads(PROBES.read_text()))
    rows = [
        f"{json.dumps(t)}: {[round(p, 3) for p in row]}"
        for t, row in zip(probes, presence(probes).tolist(), strict=True)
    ]
    PROBES.write_text("{\n" + ",\n".join(rows) + "\n}\n")
