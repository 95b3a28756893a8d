"""TorchRL's DQNLoss, plain and double, with a linear network."""

from typing import Any

import torch
from tensordict import TensorDict
from torchrl.modules import QValueActor
from torchrl.objectives import DQNLoss

import tdlemma

ALGORITHMS = ["dqn", "double-dqn"]


def step(case: tdlemma.Case) -> Any:
    layer = torch.nn.Linear(case.states.shape[1], case.action_count, bias=False)
    layer.weight.data = torch.tensor(case.weights)
    actor = QValueActor(layer, in_keys=["observation"], action_space="categorical")
    loss = DQNLoss(actor, action_space="categorical", double_dqn=case.algorithm == "double-dqn")
    loss.make_value_estimator(gamma=case.gamma)
    (target,) = loss.target_value_network_params.values(True, True)
    target.data.copy_(torch.tensor(case.target_weights))
    ended = case.terminated[:, None]
    after = {
        "observation": case.next_states,
        "reward": case.rewards[:, None],
        "terminated": ended,
        "done": ended,
    }
    batch = TensorDict(
        {"observation": case.states, "action": case.actions, "next": after}, [len(ended)]
    )
    loss(batch)["loss"].backward()
    torch.optim.SGD(layer.parameters(), lr=case.step_size).step()
    return layer.weight.detach()


if __name__ == "__main__":
    for algorithm in ALGORITHMS:
        print(tdlemma.assert_correct(step, algorithm=algorithm, dtype="float32"))
