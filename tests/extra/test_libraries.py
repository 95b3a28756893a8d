"""Real libraries pass as they are, and fail once a fault is patched into them."""

import jax
import neural_td_torch
import pymdptoolbox_solvers
import pytest
import rlax_value_learning
import stable_baselines3_dqn
import torch
import torchrl_dqn
from mdptoolbox import mdp
from stable_baselines3 import DQN
from torchrl.objectives.value import advantages

import tdlemma


def test_stable_baselines3(monkeypatch):
    assert (
        tdlemma.assert_correct(stable_baselines3_dqn.step, **stable_baselines3_dqn.OPTIONS).scale
        == "1/N"
    )
    train = DQN.train

    def train_with_aliased_target(self, **arguments):
        self.q_net_target = self.q_net
        train(self, **arguments)

    monkeypatch.setattr(DQN, "train", train_with_aliased_target)
    result = tdlemma.guard(stable_baselines3_dqn.step, **stable_baselines3_dqn.OPTIONS)
    assert result.faults == ["target-network.online-weights"]


@pytest.mark.parametrize("algorithm", rlax_value_learning.ALGORITHMS)
def test_rlax(algorithm):
    tdlemma.assert_correct(rlax_value_learning.step, algorithm=algorithm, dtype="float32")


def test_rlax_with_no_stop_gradient(monkeypatch):
    monkeypatch.setattr(jax.lax, "stop_gradient", lambda x: x)
    result = tdlemma.guard(rlax_value_learning.step, algorithm="q-learning", dtype="float32")
    assert result.faults == ["stop-gradient.missing"]


@pytest.mark.parametrize("algorithm", torchrl_dqn.ALGORITHMS)
def test_torchrl(algorithm, monkeypatch):
    assert (
        tdlemma.assert_correct(torchrl_dqn.step, algorithm=algorithm, dtype="float32").scale
        == "2/N"
    )

    def unmasked(gamma, next_state_value, reward, **_):
        return reward + gamma * next_state_value

    monkeypatch.setattr(advantages, "td0_return_estimate", unmasked)
    assert tdlemma.guard(torchrl_dqn.step, algorithm=algorithm, dtype="float32").faults == [
        "terminal.no-mask"
    ]


def test_pymdptoolbox(monkeypatch):
    tdlemma.assert_correct(pymdptoolbox_solvers.step, algorithm="policy-iteration")
    start = mdp.MDP.__init__
    monkeypatch.setattr(
        mdp.MDP, "__init__", lambda self, p, r, _, *rest: start(self, p, r, 0.9, *rest)
    )
    result = tdlemma.guard(pymdptoolbox_solvers.step, algorithm="policy-iteration")
    assert result.faults == ["discount.gamma-not-passed"]


def test_pymdptoolbox_value_iteration_is_off_by_a_constant():
    result = tdlemma.guard(pymdptoolbox_solvers.step, algorithm="value-iteration")
    assert result.faults == ["solver.constant-offset"], str(result)


@pytest.mark.parametrize("dtype", ["float32", "float64"])
@pytest.mark.parametrize("level", ["update", "stream", "audit"])
def test_the_papers_algorithm(level, dtype):
    torch.set_default_dtype(getattr(torch, dtype))
    try:
        tdlemma.assert_correct(
            getattr(neural_td_torch, level), algorithm="neural-td", level=level, dtype=dtype
        )
    finally:
        torch.set_default_dtype(torch.float32)
