"""Names the models in use, so that stored readings from other models are made again."""

import zlib
from functools import cache
from importlib.resources import files

# Raise this when a change to the code alters what `analysis.read_batch` gives.
_READING_RULES = 2


@cache
def model_version() -> str:
    checksum = 0
    for package in ("gamesum", "helpfulness"):
        for model in sorted((files(package) / "models").iterdir(), key=lambda file: file.name):
            if model.name.endswith((".onnx", ".npz")):
                checksum = zlib.crc32(model.read_bytes(), checksum)
    return f"{_READING_RULES}-{checksum:08x}"
