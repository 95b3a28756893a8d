"""Finds and runs the executable."""

import os
import subprocess
from collections.abc import Mapping
from pathlib import Path


class InputError(ValueError):
    """A problem or an option is wrong. The message names the place and the cause."""


def executable() -> Path:
    return Path(os.environ.get("TDLEMMA", Path(__file__).parent / "bin" / "tdlemma"))


def flags(options: Mapping[str, object]) -> list[str]:
    """Each value is joined to its flag, so that none can be taken for another flag."""
    return [
        f"--{name.replace('_', '-')}" + ("" if value is True else f"={value}")
        for name, value in options.items()
        if value is not None and value is not False
    ]


def run(*arguments: str | Path, stdin: str = "") -> str:
    """Its standard output, whatever the verdict."""
    command = [executable(), *arguments]
    done = subprocess.run(
        command, input=stdin, capture_output=True, encoding="utf-8", errors="replace"
    )
    message = done.stderr.rpartition("tdlemma: ")[2].strip()
    if done.returncode == 2:
        raise InputError(message.replace("/dev/stdin: ", ""))
    if done.returncode < 0 or not done.stdout:
        raise RuntimeError(f"tdlemma ended with status {done.returncode}: {message}")
    return done.stdout
