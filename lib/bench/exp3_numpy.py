"""Prints the seconds that numpy takes for RUNS runs of Exp3, side by side: exp3_numpy.py K T RUNS"""
import sys
import time

import numpy as np


def mean_loss(losses: np.ndarray, runs: int, random: np.random.Generator) -> float:
    T, K = losses.shape
    eta = np.sqrt(2 * np.log(K) / (T * K))
    L = np.zeros((runs, K))
    each_run = np.arange(runs)
    total = np.zeros(runs)
    for row in losses:
        w = np.exp(-eta * L)
        running = w.cumsum(axis=1)
        W = running[:, -1]
        arm = (running < (random.random(runs) * W)[:, None]).sum(axis=1)
        total += row[arm]
        L[each_run, arm] += row[arm] * W / w[each_run, arm]
    return float(total.mean())


def main() -> None:
    K, T, runs = map(int, sys.argv[1:])
    random = np.random.default_rng(1)
    losses = random.random((T, K))
    start = time.perf_counter()
    mean_loss(losses, runs, random)
    print(time.perf_counter() - start)


main()
