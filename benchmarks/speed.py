"""Times the whole path beside the paper's pipeline, on the same reviews."""

import asyncio
import gzip
import json
import os
import runpy
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import redirect_stdout, suppress
from io import StringIO
from pathlib import Path
from statistics import median
from typing import NamedTuple

import psutil

GAME, LARGE_GAME = "47890-the-sims-3", "381210-dead-by-daylight"
REVIEWS = 10_000
GAMESUM = str(Path(sys.executable).with_name("gamesum"))
