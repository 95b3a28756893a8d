"""`solve`, `train` and `verify`. Their options are those of the commands."""

import json
import tempfile
from dataclasses import dataclass, field
from decimal import Decimal
from pathlib import Path
from typing import Any, TypedDict, Unpack

import numpy as np

from ._case import Array
from ._executable import flags, run
from ._problem import Source, as_input


@dataclass(frozen=True)
class Solution:
    """Values by pair are flat, in the order of `states` and `actions`: s·A + a if A is fixed."""

    stationary: Array | None
    q_policy: Array
    q_optimal: Array | None
    linear_theta: Array | None
    frozen_q: Array | None
    states: list[int] = field(repr=False)
    actions: list[int] = field(repr=False)
    notes: list[str]
    """Why a value is None, and what was assumed in reading the problem."""
    decimals: dict[str, list[Decimal]] = field(repr=False)
    """The values, with all the digits asked for."""


@dataclass(frozen=True)
class ClaimResult:
    id: str
    verdict: str
    evidence: str
    cases: int
    tightness: float | None
    as_expected: bool
    applicable: bool
    reason: str
    details: dict[str, Any] = field(repr=False)
    """The claim's whole entry in results.json, witnesses included."""


class TrainOptions(TypedDict, total=False):
    model: str
    backup: str
    sampling: str
    width: int
    dimension: int
    radius: float
    steps: int
    step_size: float
    temperature: float
    gamma: float
    seed: int
    seeds: int
    jobs: int
    out: str | Path


class VerifyOptions(TypedDict, total=False):
    cases: int
    thorough: bool
    gamma: float
    seed: int
    jobs: int


def solve(problem: Source, *, digits: int = 17, gamma: float | None = None) -> Solution:
    """A problem's exact values."""
    name, text = as_input(problem, gamma)
    found = json.loads(
        run("solve", "--json", *flags({"digits": digits, "gamma": gamma}), "--", name, stdin=text)
    )
    keys = ["stationary", "q_policy", "q_optimal", "linear_theta", "frozen_q"]
    decimals = {key: list(map(Decimal, found[key])) for key in keys if key in found}
    arrays: Any = (np.array(found[key], dtype=float) if key in found else None for key in keys)
    labels = {key: found[key] for key in ("states", "actions", "notes")}
    return Solution(**dict(zip(keys, arrays, strict=True)), **labels, decimals=decimals)


def train(problem: Source, **options: Unpack[TrainOptions]) -> Array:
    """The model's values at its averaged weights, by pair. With `seeds`, a row for each seed."""
    name, text = as_input(problem, options.get("gamma"))
    found = json.loads(run("train", "--json", *flags(options), "--", name, stdin=text))
    if "seeds" in options:
        return np.array([one["q_out"] for one in found.get("runs", [found])])
    return np.array(found["q_out"])


def verify(
    *patterns: str,
    problem: Source | None = None,
    out: str | Path | None = None,
    **options: Unpack[VerifyOptions],
) -> dict[str, ClaimResult]:
    """The claims that match, by id. Files are kept only if `out` is given."""
    name, text = (None, "") if problem is None else as_input(problem, options.get("gamma"))
    with tempfile.TemporaryDirectory() as scratch:
        chosen = {**options, "out": out or scratch, "problem": name}
        found = json.loads(run("verify", *patterns, "--json", *flags(chosen), stdin=text))
    keys = [
        "id",
        "verdict",
        "evidence",
        "cases",
        "tightness",
        "as_expected",
        "applicable",
        "reason",
    ]
    return {
        claim["id"]: ClaimResult(**{key: claim[key] for key in keys}, details=claim)
        for claim in found["claims"]
    }
