"""Runs the executable as a user would, start-up included."""

import json
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

EXECUTABLE = Path(__file__).parents[2] / "build" / "tdlemma"


def timed_command(*arguments: object) -> tuple[float, Any]:
    """The seconds that it took, and the JSON that it printed."""
    command = [str(EXECUTABLE), *map(str, arguments), "--json"]
    with tempfile.TemporaryDirectory() as folder:
        started = time.perf_counter()
        printed = subprocess.check_output(command, cwd=folder, stderr=subprocess.DEVNULL)
        return time.perf_counter() - started, json.loads(printed)
