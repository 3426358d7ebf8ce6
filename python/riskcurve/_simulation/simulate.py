"""The public function that simulates one model."""

from contextlib import closing
lazy from concurrent.futures import Executor

from riskcurve._iterations import make_iteration_plan
from riskcurve._model.base import Model, validate_model
from riskcurve._results.simulation import Simulation
from riskcurve._simulation.decomposition import RiskDecomposition
from riskcurve._simulation.job import Job
from riskcurve._simulation.options import SimulationOptions, Statistics
from riskcurve._simulation.runner import check_result_memory, run_jobs
from riskcurve._simulation.samples import stack_samples
from riskcurve._validation.scalars import validate_bool, validate_integer
lazy from riskcurve._simulation.executors import check_executor


def simulate(
    model: Model,
    trials: int = 10,
    seed: int = 0,
    method: str = "auto",
    tol: float | None = None,
    statistics: Statistics | None = None,
    threads: int | None = None,
    executor: Executor | None = None,
    *,
    trace: bool = False,
    n_iterations: int | None = None,
    step_size: float | None = None,
) -> Simulation:
    """Measure a model's metrics at its actual sizes, by sampling and fitting independent training sets.

    One seed gives one result, for any `threads` and `executor`.

    Parameters
    ----------
    model : Regression, Classification, TwoClasses or Multiclass
        Its sizes must be integers.
    trials : int, default 10
        The number of training sets.
    seed : int, default 0
        From 0 to 2**64 - 1.
    method : {"auto", "ista", "fista", "amp", "matrix-free", "auxiliary"}, default "auto"
        The first three are the methods of `solve`. "matrix-free" never forms a large Gaussian matrix.
        "auxiliary" solves Gordon's auxiliary problem instead of the fit, for `Regression` with the squared loss.
        "amp" is approximate message passing, for that model on `IID` features, and needs `n_iterations`.
    tol : float, optional
        The bound on the relative duality gap, 1e-8 by default. For "matrix-free" it is 1e-3 by default, and bounds the
        relative drift of the excess risk under message passing, or the relative norm of FISTA's proximal gradient.
    statistics : mapping of str to callable, optional
        More metrics, by name. Each function takes the fitted coefficients and the teacher's, as read-only arrays, and
        returns a number or an array. The teacher is None for `TwoClasses`.
    threads : int, optional
        The number of threads. By default it is every available core, or one for each task of an executor.
    executor : concurrent.futures.Executor, optional
        Runs the trials, for example in other processes or on other machines.
    trace : bool, default False
        Whether to record the test error after each iteration, as `.trace`. It needs "ista", "fista" or "matrix-free".
    n_iterations : int, optional
        Measure the iterate of "ista", "fista" or "amp" after exactly this many steps from zero, with no backtracking
        or restarts, and record `.trace`. The metrics of an iterate that has diverged are infinite.
    step_size : float, optional
        The constant step of "ista" and "fista" with `n_iterations`, on the mean loss and unscaled features. The
        default is one over the limit of the largest curvature, or over each trial's own if that limit is unknown.

    Returns
    -------
    Simulation
        The mean of each metric over the trials, with its standard error in `.stderr` and its values in `.samples`.
        The first access of `bias` or `variance` repeats the trials, with two training sets in each.

    Raises
    ------
    ConvergenceError
        If a fit misses `tol`.
    MemoryError
        If one trial, or the result, does not fit in the available memory.

    Examples
    --------
    >>> model = rc.Regression(n_samples=200, n_features=100, teacher=rc.Sparse(0.1), noise=1, lam=0)
    >>> result = rc.simulate(model, trials=20, statistics={"largest": lambda coef, teacher: abs(coef).max()})
    >>> abs(result.test_error - rc.theory(model).test_error) < 3 * result.stderr.test_error
    True
    >>> result.samples.largest.shape
    (20,)
    """
    validate_model(model)
    plan = make_iteration_plan(method, n_iterations, step_size)
    trace = validate_bool(trace, "trace") or plan is not None
    job = Job(model, (model.lam,), SimulationOptions(seed, method, tol, statistics, threads, trace, plan))
    trials = validate_integer(trials, "trials")
    if executor is not None:
        check_executor(executor)
    check_result_memory([job], trials)
    with closing(run_jobs([job], trials, executor)) as outcomes:
        _, outcome = next(outcomes)
    if isinstance(outcome, Exception):
        raise outcome
    return Simulation(RiskDecomposition(job, trials).extend_samples(stack_samples(outcome)[0], 0))
