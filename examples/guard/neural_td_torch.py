"""The paper's projected, averaged neural TD in PyTorch, at the guard's three levels."""

from typing import Any

import torch

import tdlemma


def network(w: Any, signs: Any, x: Any) -> Any:
    return torch.relu(x @ w.T) @ signs / len(signs) ** 0.5


def descend(w: Any, signs: Any, x: Any, targets: Any, weights: Any, eta: float) -> Any:
    w = w.detach().requires_grad_()
    loss = (weights * (network(w, signs, x) - targets) ** 2).sum() / 2
    return (w - eta * torch.autograd.grad(loss, w)[0]).detach()


def project(w: Any, centre: Any, radius: float) -> Any:
    return centre + (w - centre) * (radius / (w - centre).norm()).clamp(max=1)


def td_step(case: tdlemma.Case, w: Any, rows: slice) -> Any:
    signs = torch.tensor(case.signs)
    x = torch.tensor(case.inputs[case.states, case.actions][rows])
    x_next = torch.tensor(case.inputs[case.next_states, case.next_actions][rows])
    bootstrap = torch.tensor(~case.terminated[rows]) * network(w, signs, x_next)
    targets = torch.tensor(case.rewards[rows]) + case.gamma * bootstrap
    return descend(w, signs, x, targets, 1 / len(x), case.step_size)


def update(case: tdlemma.Case) -> Any:
    return td_step(case, torch.tensor(case.weights), slice(None))


def stream(case: tdlemma.Case) -> Any:
    path = [torch.tensor(case.weights)]
    for t in range(len(case.rewards)):
        path.append(project(td_step(case, path[-1], slice(t, t + 1)), path[0], case.radius))
    return {"weights": torch.stack(path[1:]), "average": torch.stack(path).mean(0)}


def audit(_: tdlemma.Case) -> Any:
    """Population steps on a chain of its own, whose stationary law is uniform."""
    torch.manual_seed(0)
    n, d, m, gamma, radius = 6, 4, 64, 0.5, 1.0
    chain = (torch.eye(n) + torch.eye(n).roll(1, 0)) / 2
    x, rewards = torch.nn.functional.normalize(torch.randn(n, d)), torch.randn(n)
    signs, eta = torch.randn(m).sign(), (1 - gamma) / 8
    path = [torch.randn(m, d) / d**0.5]
    for _step in range(500):
        targets = rewards + gamma * chain @ network(path[-1], signs, x)
        path.append(project(descend(path[-1], signs, x, targets, 1 / n, eta), path[0], radius))
    mdp = {"gamma": gamma, "transitions": chain[:, None], "rewards": rewards[:, None]}
    run = {"features": x, "signs": signs, "radius": radius, "step_size": eta}
    return {**mdp, **run, "iterates": torch.stack(path)}


if __name__ == "__main__":
    for subject in update, stream, audit:
        print(
            tdlemma.assert_correct(
                subject, algorithm="neural-td", level=subject.__name__, dtype="float32"
            )
        )
