"""Linear Q-learning over JSON lines, with no import of tdlemma: the pattern for any language."""

import json
import sys


def dot(a: list[float], b: list[float]) -> float:
    return sum(x * y for x, y in zip(a, b, strict=True))


for line in sys.stdin:
    case = json.loads(line)
    if case["format"] != "tdlemma-guard/1":
        continue  # the header of exported vectors
    old = case["weights"]
    new = [list(row) for row in old]
    for i, (state, action) in enumerate(zip(case["states"], case["actions"], strict=True)):
        best = 0 if case["terminated"][i] else max(dot(row, case["next_states"][i]) for row in old)
        error = case["rewards"][i] + case["gamma"] * best - dot(old[action], state)
        for k, x in enumerate(state):
            new[action][k] += case["step_size"] * error * x
    print(json.dumps({"id": case["id"], "weights": new}), flush=True)
