"""Times riskcurve against its peers, checks the results, and updates the table and the plot in docs/."""

import argparse
import warnings
from functools import partial
from pathlib import Path

import solver_benchmarks
import task_benchmarks
from estimator_benchmarks import benchmark_estimators
from glmnet_client import GlmnetClient
from iterate_benchmarks import benchmark_iterate_theory
from kinked_benchmarks import benchmark_absolute, benchmark_hinge
from peer_client import PeerClient
from planning_benchmarks import benchmark_planning
from report import format_row, make_row, update_docs

# These take a PeerClient.
SOLVER_GROUPS = {
    "headline": solver_benchmarks.benchmark_headline,
    "paths": solver_benchmarks.benchmark_paths,
    "fits": solver_benchmarks.benchmark_fits,
    "simulation": solver_benchmarks.benchmark_simulated_curve,
}
TASK_GROUPS = {
    "iterations": task_benchmarks.benchmark_iterations,
    "sampling": task_benchmarks.benchmark_sampling,
    "features": task_benchmarks.benchmark_random_features,
    "matrix-free": task_benchmarks.benchmark_matrix_free,
    "theory": task_benchmarks.benchmark_theory,
    "planning": benchmark_planning,
    "iterates": benchmark_iterate_theory,
    "forecast": task_benchmarks.benchmark_forecast,
    "import": task_benchmarks.benchmark_import,
}
GROUP_NAMES = [*SOLVER_GROUPS, "sparse", "hinge", "absolute", *TASK_GROUPS, "estimator"]


def parse_arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peers_python", help="the interpreter of the peers' environment; ./run bench supplies it")
    parser.add_argument("groups", nargs="*", choices=GROUP_NAMES, help="the groups to run; all by default")
    parser.add_argument("--dry-run", action="store_true", help="print the rows, and leave docs/ unchanged")
    parser.add_argument("--data", type=Path, default=Path("data"), help="a directory of .npz files for more rows")
    parser.add_argument("--rscript", default="Rscript", help="an R that has glmnet, for the group estimator")
    return parser.parse_args()


def main():
    arguments = parse_arguments()
    warnings.simplefilter("ignore")
    with PeerClient(arguments.peers_python) as peers:
        benchmarks = {name: partial(benchmark, peers) for name, benchmark in SOLVER_GROUPS.items()} | TASK_GROUPS
        benchmarks["sparse"] = partial(solver_benchmarks.benchmark_sparse, peers, arguments.data)
        benchmarks["hinge"] = partial(benchmark_hinge, arguments.data)
        benchmarks["absolute"] = partial(benchmark_absolute, arguments.data)
        benchmarks["estimator"] = partial(benchmark_estimators, GlmnetClient(arguments.rscript), arguments.data)
        for group in arguments.groups or GROUP_NAMES:
            rows = []
            for result in benchmarks[group]():
                rows.append(make_row(group, result))
                print(format_row(rows[-1].values()), flush=True)
            if not arguments.dry_run:
                update_docs(rows, GROUP_NAMES)


if __name__ == "__main__":
    main()
