"""Selects and times the peer solvers. Reads one JSON request per line, and writes one JSON response per line."""

import json
import multiprocessing
import sys
import warnings
from functools import partial
from pathlib import Path

import numpy as np
from peer_solvers import list_peer_solvers, solve_with_adelie, solve_with_lars, solve_with_skglm
from problems import GAP_TOLERANCE, Problem, make_gaussian_problem, make_zipf_problem
from timing import measure_seconds, time_call

INITIAL_TIMEOUT_SECONDS = 80


def time_solver(solver, problem, tol, timeout_seconds=None):
    """Return the seconds and the duality gap, or None if the solver fails or its first call times out.

    The solver runs in a child process, so that it can be killed. It is timed repeatedly unless it misses the gap.
    """
    receiver, sender = multiprocessing.Pipe(duplex=False)

    def run_child():
        solve = partial(solver, problem, tol)
        seconds, coefs = time_call(solve)
        sender.send("first call finished")
        gap = problem.compute_max_gap(coefs) if len(coefs) == len(problem.alphas) else np.inf
        if seconds < 1 and (gap <= GAP_TOLERANCE or tol is None):
            seconds = measure_seconds(solve)
        sender.send((seconds, float(gap)))

    child = multiprocessing.get_context("fork").Process(target=run_child)
    child.start()
    sender.close()
    try:
        if not receiver.poll(timeout_seconds):
            return None
        receiver.recv()
        return receiver.recv()
    except EOFError:
        return None
    finally:
        child.kill()
        child.join()


def find_loosest_tolerance(solver, problem, timeout_seconds):
    """Return the seconds at the loosest tolerance that reaches GAP_TOLERANCE, and that tolerance; or None."""
    exponents = np.arange(3, 11, 0.5 if problem.X.size < 3e5 else 1)
    tolerances = [0.0] if solver is solve_with_lars else (0.5 * 10.0**-exponents).tolist()
    for tol in tolerances:
        measurement = time_solver(solver, problem, tol, timeout_seconds)
        if measurement is None:
            break
        seconds, gap = measurement
        if gap <= GAP_TOLERANCE:
            return seconds, tol
    return None


class PeerServer:
    """Implements the requests that PeerClient documents."""

    def select_fastest_peer(self, problem_directory):
        self._problem = Problem.load(Path(problem_directory))
        solvers = list_peer_solvers(self._problem)
        candidates = []
        timeout_seconds = INITIAL_TIMEOUT_SECONDS
        for name, solver in solvers.items():
            if candidate := find_loosest_tolerance(solver, self._problem, timeout_seconds):
                candidates.append((*candidate, name))
                timeout_seconds = 1.3 * min(candidates)[0] + 1
        if not candidates:
            raise RuntimeError(f"No peer reached a gap of {GAP_TOLERANCE} within {timeout_seconds} s.")
        _, self._tol, name = min(candidates)
        self._solver = solvers[name]
        return name

    def time_selected_peer(self):
        return time_solver(self._solver, self._problem, self._tol)[0]

    def time_default_adelie(self):
        return time_solver(solve_with_adelie, self._problem, None)


def main():
    warnings.simplefilter("ignore")
    # Trigger numba's compilation once, so that the forked children inherit the result.
    for options in ({}, {"l1_ratio": 0.5}, {"logistic": True}):
        solve_with_skglm(make_gaussian_problem(30, 60, 3, 0.1, **options), 1e-4)
    for options in ({}, {"intercept": True}, {"logistic": True}):
        solve_with_skglm(make_zipf_problem(30, 200, 20, **options), 1e-4)
    server = PeerServer()
    for line in sys.stdin:
        method, arguments = json.loads(line)
        print(json.dumps(getattr(server, method)(**arguments)), flush=True)


if __name__ == "__main__":
    main()
