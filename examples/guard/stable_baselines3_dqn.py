"""Stable-Baselines3's DQN.train, with SGD, no gradient clipping and a fixed batch."""

from typing import Any

import gymnasium as gym
import torch
from stable_baselines3 import DQN
from stable_baselines3.common.logger import Logger
from stable_baselines3.common.type_aliases import ReplayBufferSamples
from torch.nn.utils import parameters_to_vector, vector_to_parameters

import tdlemma

OPTIONS: tdlemma.GuardOptions = {
    "algorithm": "dqn",
    "model": "mlp",
    "dtype": "float32",
    "loss": "huber",
}


def step(case: tdlemma.Case) -> Any:
    env = gym.Env()
    env.observation_space = gym.spaces.Box(-1, 1, case.states.shape[1:])
    env.action_space = gym.spaces.Discrete(case.action_count)
    policy = {"net_arch": [case.hidden], "optimizer_class": torch.optim.SGD}
    settings = {"learning_rate": case.step_size, "gamma": case.gamma, "max_grad_norm": 1e30}
    dqn = DQN("MlpPolicy", env, buffer_size=1, policy_kwargs=policy, device="cpu", **settings)
    dqn.set_logger(Logger(None, []))
    vector_to_parameters(torch.tensor(case.weights), dqn.q_net.parameters())
    vector_to_parameters(torch.tensor(case.target_weights), dqn.q_net_target.parameters())
    done = case.terminated.astype("float32")
    batch = (
        case.states,
        case.actions[:, None],
        case.next_states,
        done[:, None],
        case.rewards[:, None],
    )
    dqn.replay_buffer.sample = lambda *_, **__: ReplayBufferSamples(*map(torch.tensor, batch))
    dqn.train(gradient_steps=1, batch_size=len(done))
    return parameters_to_vector(dqn.q_net.parameters()).detach()


if __name__ == "__main__":
    print(tdlemma.assert_correct(step, **OPTIONS))
