"""An MDP as arrays."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import numpy.typing as npt

from ._executable import InputError


@dataclass(frozen=True)
class Network:
    weights: npt.ArrayLike
    """W(0), m × d."""
    signs: npt.ArrayLike
    radius: float


@dataclass(frozen=True)
class Problem:
    """The fields of a problem file. A float means its shortest decimal, so 0.1 is a tenth."""

    transitions: npt.ArrayLike
    """S × A × S."""
    rewards: npt.ArrayLike
    """S × A."""
    gamma: float | str
    policy: npt.ArrayLike | None = None
    features: npt.ArrayLike | None = None
    """(S·A) × d."""
    network: Network | None = None
    terminal: npt.ArrayLike | None = None
    start: npt.ArrayLike | None = None


Outcomes: TypeAlias = Mapping[int, Mapping[int, Sequence[Sequence[Any]]]]
"""Gymnasium's `env.unwrapped.P`: [state][action] lists (probability, next, reward, terminated)."""

Source: TypeAlias = Problem | Outcomes | tuple[Any, Any] | str | Path
"""A Problem, Gymnasium's table, pymdptoolbox's (P, R), a file, or a built-in name."""


def as_input(source: Source, gamma: float | str | None) -> tuple[str, str]:
    """The name to give the executable, and its standard input."""
    if isinstance(source, str | Path):
        return str(source), ""
    if isinstance(source, Problem):
        fields = vars(source)
    elif gamma is None:
        raise InputError("this form of problem has no discount; give gamma")
    elif isinstance(source, Mapping):
        fields = {"gamma": gamma, "outcomes": _in_order(source)}
    else:
        fields = {"gamma": gamma, **_from_toolbox(*source)}
    return "/dev/stdin", json.dumps({"format": "tdlemma-problem/1", **fields}, default=_plain)


def _in_order(table: Outcomes) -> list[Any]:
    try:
        return [[table[s][a] for a in range(len(table[s]))] for s in range(len(table))]
    except KeyError as error:
        raise InputError(f"states and actions must count from 0, but {error} is missing") from None


def _from_toolbox(transitions: Any, rewards: Any) -> dict[str, Any]:
    """P is (A, S, S), or A sparse matrices. R is (S, A), (S,) or (A, S, S)."""
    p = np.array([one.toarray() if hasattr(one, "toarray") else one for one in transitions])
    r = np.asarray(rewards)
    if (
        p.ndim != 3
        or p.shape[1] != p.shape[2]
        or r.shape not in (p.shape, p.shape[1::-1], p.shape[1:2])
    ):
        raise InputError(f"expected P as (A, S, S) and R as (S, A), found {p.shape} and {r.shape}")
    paid = r if r.ndim == 3 else np.broadcast_to(r.T[..., None], p.shape)

    def outcomes(s: int, a: int) -> list[Any]:
        return [(p[a, s, t], t, paid[a, s, t]) for t in np.flatnonzero(p[a, s]).tolist()] or [
            (0, s, 0)
        ]

    return {"outcomes": [[outcomes(s, a) for a in range(len(p))] for s in range(p.shape[1])]}


def _plain(value: object) -> Any:
    if isinstance(value, Network):
        return vars(value)
    if hasattr(value, "__array__") or isinstance(value, range):
        return np.asarray(value).tolist()
    return str(value)  # a Fraction or a Decimal
