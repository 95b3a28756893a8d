import json
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
EXECUTABLE = Path(os.environ.setdefault("TDLEMMA", str(ROOT / "build" / "tdlemma")))


def without_timings(value):
    if isinstance(value, dict):
        return {key: without_timings(item) for key, item in value.items() if key != "seconds"}
    return [without_timings(item) for item in value] if isinstance(value, list) else value


class Command:
    """Runs the executable in an empty folder."""

    def __init__(self, folder):
        self.folder = folder

    def __call__(self, *arguments, status=0):
        done = subprocess.run(
            [EXECUTABLE, *map(str, arguments)],
            cwd=self.folder,
            capture_output=True,
            text=True,
            timeout=600,
            check=False,
        )
        assert done.returncode == status, done.stdout + done.stderr
        return done

    def json(self, command, *arguments, status=0):
        return json.loads(self(command, "--json", *arguments, status=status).stdout)

    def claims(self, *arguments, status=0):
        return {claim["id"]: claim for claim in self.json(*arguments, status=status)["claims"]}

    def peak_memory(self, *arguments):
        """In bytes."""
        command = [EXECUTABLE, *map(str, arguments)]
        with subprocess.Popen(command, cwd=self.folder, stdout=subprocess.DEVNULL) as process:
            _, status, usage = os.wait4(process.pid, 0)
        assert status == 0
        return usage.ru_maxrss * 1024

    def write(self, content, name="problem.json"):
        text = content if isinstance(content, str) else json.dumps(content)
        (self.folder / name).write_text(text)
        return name


@pytest.fixture
def cli(tmp_path):
    return Command(tmp_path)


@pytest.fixture
def root():
    return ROOT


@pytest.fixture
def problem():
    return json.loads((ROOT / "examples" / "two-states.json").read_text())
