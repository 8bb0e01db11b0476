"""Names the models in use, so that stored readings from other models are made again."""

import zlib
from functools import cache
from importlib.resources import files
from pathlib import Path

# Raise this when a change to the code alters what `analysis.read_batch` gives.
_READING_RULES = 2


@cache
def model_version() -> str:
    checksum = 0
    for package in ("gamesum", "helpfulness"):
        for model in sorted(Path(str(files(package)), "models").rglob("*")):
            if model.suffix in (".onnx", ".npz"):
                checksum = zlib.crc32(model.read_bytes(), checksum)
    return f"{_READING_RULES}-{checksum:08x}"
