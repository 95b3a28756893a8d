"""An MDP as arrays."""

import json
from dataclasses import dataclass
from typing import Any

import numpy as np
import numpy.typing as npt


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

    def to_json(self) -> str:
        return json.dumps({"format": "tdlemma-problem/1", **vars(self)}, default=_plain)


def _plain(value: object) -> Any:
    if isinstance(value, Network):
        return vars(value)
    if hasattr(value, "__array__") or isinstance(value, range):
        return np.asarray(value).tolist()
    return str(value)  # a Fraction or a Decimal
