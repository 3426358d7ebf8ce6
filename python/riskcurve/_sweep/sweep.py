"""The `sweep` function."""

import time
from collections.abc import Callable
from typing import Any
lazy from concurrent.futures import Executor

from riskcurve._errors import add_context
from riskcurve._iterations import make_iteration_plan
from riskcurve._model.base import Model
from riskcurve._results.curve import Curve
from riskcurve._simulation.options import SimulationOptions, Statistics
from riskcurve._sweep.bayes import BayesSource
from riskcurve._sweep.failures import FailureLog
from riskcurve._sweep.grid import Grid, make_model_grid
from riskcurve._sweep.iterates import IterateGrid, IteratePredictor, extract_iteration_arguments
from riskcurve._sweep.predictions import GridPredictor
from riskcurve._sweep.refinement import TheoryRefiner
from riskcurve._sweep.simulations import GridSimulator
from riskcurve._validation.scalars import validate_bool, validate_integer
lazy from riskcurve._simulation.executors import check_executor


def sweep(
    model: Model | Callable[..., Model],
    trials: int = 0,
    seed: int = 0,
    *,
    method: str = "auto",
    tol: float | None = None,
    statistics: Statistics | None = None,
    threads: int | None = None,
    executor: Executor | None = None,
    trace: bool = False,
    draws: int | None = None,
    finite_size: bool | None = None,
    **axes: Any,
) -> Curve:
    """Compute theory, and with `trials` simulation too, at every combination of the values of the axes.

    An invalid model at any point raises before the work starts. A point that fails later does not stop the others:
    the first such point's error is raised at the end. Its `.curve`, like an interrupt's, holds the finished points.

    Parameters
    ----------
    model : Regression, Classification, TwoClasses, Multiclass or callable
        The model whose fields the axes replace, or a function that gets a value of each axis as a keyword and returns
        a model.
    trials : int, default 0
        The number of trials to simulate at each point.
    seed : int, default 0
        The seed of every point. Points that differ only in `lam` share their data.
    method, tol, statistics, threads, executor, trace
        As in `simulate`.
    draws, finite_size
        As in `theory`. By default each point makes its own choice of `finite_size`.
    **axes : array_like
        The values of any numeric field of the model or of a component, such as `lam` or `density`. A field may also be
        named by its path, as in `**{"teacher.0.density": values}`. `n_iterations` and `step_size` are as in `simulate`
        if they are numbers, and are axes if they are sequences. All the values of `n_iterations` take one run.

    Returns
    -------
    Curve
        `.theory` and `.simulation`, whose metrics have a dimension for each axis.

    Examples
    --------
    >>> model = rc.Regression(n_samples=200, n_features=100, teacher=rc.Sparse(0.1), lam=0)
    >>> rc.sweep(model, noise=[1, 2], n_samples=[200, 300, 600]).theory.test_error
    array([[2. , 1.5, 1.2],
           [4. , 3. , 2.4]])
    >>> def make_model(penalty):
    ...     return model.replace(lam=0.1, penalty=penalty)
    >>> rc.sweep(make_model, trials=3, penalty=[rc.L1(), rc.L2()]).simulation.samples.density.shape
    (2, 3)
    """
    trials = validate_integer(trials, "trials", 0)
    iteration_arguments = extract_iteration_arguments(model, method, axes)
    if not axes:
        raise ValueError("sweep needs at least one axis, such as lam=[0.01, 0.1]")
    if draws is not None:
        draws = validate_integer(draws, "draws", 2)
    if finite_size is not None:
        finite_size = validate_bool(finite_size, "finite_size")
    if executor is not None:
        check_executor(executor)
    failures = FailureLog()
    grid: Grid
    predictor: GridPredictor
    if iteration_arguments["n_iterations"] is None:
        make_iteration_plan(method, **iteration_arguments)  # rejects the arguments that need n_iterations
        grid = make_model_grid(model, axes)
        predictor = GridPredictor(grid, failures, requires_theory=not trials)
    else:
        grid = IterateGrid(model, axes, method, iteration_arguments)
        predictor = IteratePredictor(grid, failures, requires_theory=not trials)
    plan = grid.get_iteration_plan([0])
    # Along an axis of n_iterations, the test error is itself the trace.
    trace = validate_bool(trace, "trace") or (plan is not None and "n_iterations" not in axes)
    options = SimulationOptions(seed, method, tol, statistics, threads, trace, plan)
    simulator = GridSimulator(grid, failures, options, trials) if trials else None
    refiner = None
    start_time = time.process_time()
    try:
        # Options that no point accepts are reported without waiting for theory.
        if simulator is None or simulator.has_jobs():
            predictor.run(options.seed, draws, threads, finite_size)
        if simulator is not None:
            if (base_model := grid.get_base_model()) is not None:
                refiner = TheoryRefiner(base_model, grid.axes, threads, time.process_time() - start_time)
            simulator.run(executor)
        _raise_first_failure(grid, failures)
    except BaseException as error:
        vars(error)["curve"] = _build_curve(grid, predictor, simulator)
        error.add_note("The sweep's finished points are in this exception's .curve")
        raise
    return _build_curve(grid, predictor, simulator, refiner)


def _raise_first_failure(grid: Grid, failures: FailureLog) -> None:
    if failures.first_error is None:
        return
    point = grid.format_point(min(failures.indices))
    add_context(
        failures.first_error, f"sweep failed at {len(failures.indices)} of {grid.size} points, first at {point}"
    )
    raise failures.first_error


def _build_curve(
    grid: Grid, predictor: GridPredictor, simulator: GridSimulator | None, refiner: TheoryRefiner | None = None
) -> Curve:
    bayes_source = BayesSource.from_grid(grid)
    if simulator is None:
        return Curve(grid.axes, predictor.build_prediction(), None, predictor.get_finished_mask(), None, bayes_source)
    simulation = simulator.build_simulation()
    return Curve(
        grid.axes, predictor.build_prediction(), simulation, simulator.get_finished_mask(), refiner, bayes_source
    )
