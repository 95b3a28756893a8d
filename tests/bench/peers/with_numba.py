"""Numba, with fused loops over blocks of neurons that stay in cache, and BLAS for the products."""

import math

import numpy as np
from numba import njit

from .job import Array, Job

Numbers = tuple[float, float, float]


@njit(fastmath=True)
def bootstrap(values: Array, backup: int) -> float:
    if backup == 0:
        return float(values.mean())
    return float(values.max()) if backup == 1 else math.log(np.exp(values).sum())


@njit(fastmath=True)
def population(arrays: tuple[Array, ...], numbers: Numbers, steps: int, backup: int) -> Array:
    x, initial, output, transitions, rewards, mu = arrays
    gamma, eta, radius = numbers
    blocks, d, lanes = initial.shape
    n, states = transitions.shape
    actions = n // states
    moved, total = np.zeros_like(initial), np.zeros_like(initial)
    gates = np.empty((blocks, n, lanes), np.bool_)
    buffer, hidden, by_state = np.empty((d, lanes)), np.empty((n, lanes)), np.empty(states)
    scale = 1.0
    for _ in range(steps):
        q = np.zeros(n)
        for b in range(blocks):
            for k in range(d):
                for r in range(lanes):
                    move = moved[b, k, r] * scale
                    total[b, k, r] += move
                    buffer[k, r] = initial[b, k, r] + move
            np.dot(x, buffer, hidden)
            for i in range(n):
                value = 0.0
                for r in range(lanes):
                    gates[b, i, r] = hidden[i, r] > 0
                    value += output[b, r] * max(hidden[i, r], 0.0)
                q[i] += value
        for s in range(states):
            by_state[s] = bootstrap(q[s * actions : (s + 1) * actions], backup)
        increments = eta * mu * (rewards + gamma * (transitions @ by_state) - q)
        squares = 0.0
        for b in range(blocks):
            for i in range(n):
                increment = increments[i]
                for r in range(lanes):
                    hidden[i, r] = increment * gates[b, i, r]
            np.dot(x.T, hidden, buffer)
            for k in range(d):
                for r in range(lanes):
                    move = moved[b, k, r] * scale + output[b, r] * buffer[k, r]
                    moved[b, k, r] = move
                    squares += move * move
        scale = radius / max(math.sqrt(squares), radius)
    return total / steps


@njit(fastmath=True)
def sampled(arrays: tuple[Array, ...], numbers: Numbers, samples: Array, backup: int) -> Array:
    x, initial, output, _, rewards, _ = arrays
    gamma, eta, radius = numbers
    blocks, d, lanes = initial.shape
    steps, rows = samples.shape
    moved, total = np.zeros_like(initial), np.zeros_like(initial)
    flow, hidden, q = np.empty((blocks, lanes)), np.empty((rows, lanes)), np.empty(rows)
    scale = 1.0
    for t in range(steps):
        q[:] = 0
        for b in range(blocks):
            hidden[:] = 0
            for k in range(d):
                here, there = x[samples[t, 0], k], x[samples[t, 1], k]
                for r in range(lanes):
                    weight = initial[b, k, r] + scale * moved[b, k, r]
                    hidden[0, r] += here * weight
                    hidden[1, r] += there * weight
                for i in range(2, rows):
                    there = x[samples[t, i], k]
                    for r in range(lanes):
                        hidden[i, r] += there * (initial[b, k, r] + scale * moved[b, k, r])
            for i in range(rows):
                value = 0.0
                for r in range(lanes):
                    value += output[b, r] * max(hidden[i, r], 0.0)
                q[i] += value
            for r in range(lanes):
                flow[b, r] = output[b, r] * (hidden[0, r] > 0)
        pair = samples[t, 0]
        increment = eta * (rewards[pair] + gamma * bootstrap(q[1:], backup) - q[0])
        squares = 0.0
        for b in range(blocks):
            for k in range(d):
                push = increment * x[pair, k]
                for r in range(lanes):
                    move = scale * moved[b, k, r]
                    total[b, k, r] += move
                    move += push * flow[b, r]
                    moved[b, k, r] = move
                    squares += move * move
        scale = radius / max(math.sqrt(squares), radius)
    return total / steps


def run_numba(job: Job, steps: int, samples: Array | None) -> Array:
    d, width = job.initial.shape
    lanes = math.gcd(width, 256)
    initial = np.ascontiguousarray(job.initial.reshape(d, -1, lanes).transpose(1, 0, 2))
    output = job.output.reshape(-1, lanes)
    arrays = (job.inputs, initial, output, job.transitions, job.rewards, job.mu)
    numbers = (job.gamma, job.step_size, job.radius)
    backup = ["evaluate", "max", "soft"].index(job.backup)
    if samples is None:
        mean = population(arrays, numbers, steps, backup)
    else:
        mean = sampled(arrays, numbers, samples, backup)
    return mean.transpose(1, 0, 2).reshape(d, width)
