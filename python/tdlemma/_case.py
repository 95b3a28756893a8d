"""One case of the guard, as NumPy arrays."""

from collections.abc import Mapping
from typing import Any, TypeAlias

import numpy as np
import numpy.typing as npt

Array: TypeAlias = npt.NDArray[Any]


class Case:
    """A case has only the attributes that its level, algorithm and model call for."""

    id: int
    level: str
    algorithm: str
    model: str
    gamma: float

    weights: Array
    states: Array
    actions: Array
    rewards: Array
    next_states: Array
    next_actions: Array
    terminated: Array
    step_size: float
    action_count: int

    target_weights: Array
    next_policy: Array
    sample_weights: Array
    temperature: float
    huber_threshold: float
    hidden: int
    inputs: Array
    signs: Array

    truncated: Array
    n: int
    trace_decay: float
    sync_period: int
    radius: float

    transitions: Array
    policy: Array
    features: Array
    weighting: Array
    accuracy: float

    def __init__(self, fields: Mapping[str, Any], dtype: str = "float64") -> None:
        for name, value in fields.items():
            if isinstance(value, list):
                array = np.array(value)
                setattr(self, name, array.astype(dtype) if array.dtype.kind == "f" else array)
            elif name != "format":
                setattr(self, name, value)

    def __repr__(self) -> str:
        return f"Case({', '.join(f'{name}={value!r}' for name, value in vars(self).items())})"
