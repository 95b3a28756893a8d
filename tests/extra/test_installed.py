"""Each way of installing works from a folder outside the checkout."""

import os
import subprocess
import sys

from conftest import ROOT


def run(folder, *command):
    environment = {name: value for name, value in os.environ.items() if name != "TDLEMMA"}
    return subprocess.check_output(command, cwd=folder, env=environment, text=True)


def assert_verifies_and_guards(folder, executable):
    assert "All as expected" in run(folder, executable, "verify", "neural.descent*")
    assert "PASSED" in run(
        folder, executable, "guard", "--", sys.executable, ROOT / "examples/guard/json_lines.py"
    )


def test_cmake_install(tmp_path):
    run(tmp_path, "cmake", "--install", ROOT / "build", "--prefix", tmp_path)
    assert_verifies_and_guards(tmp_path, tmp_path / "bin/tdlemma")


def test_a_wheel_built_from_the_repository(tmp_path):
    run(tmp_path, sys.executable, "-m", "venv", "venv")
    run(tmp_path, "venv/bin/pip", "wheel", "--no-deps", f"git+file://{ROOT}")
    run(tmp_path, "venv/bin/pip", "install", *tmp_path.glob("*.whl"))
    assert_verifies_and_guards(tmp_path, "venv/bin/tdlemma")
    script = "from tdlemma import *; print(guard(lambda c: c.weights), solve('boyan').linear_theta)"
    assert "[-24. -16.  -8.   0.]" in run(tmp_path, "venv/bin/python", "-c", script)
    (executable,) = tmp_path.glob("venv/**/tdlemma/bin/tdlemma")
    loaded = [
        line
        for line in run(tmp_path, "ldd", executable).splitlines()
        if "flint" in line or "gmp" in line
    ]
    assert loaded
    assert all("site-packages" in line for line in loaded)
