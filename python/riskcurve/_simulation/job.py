"""The unit of work of a simulation: trials of one model at some values of lam, or of n_iterations."""

import contextlib
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from riskcurve import _core
from riskcurve._model.base import Model
from riskcurve._model.curvature import is_iid_regression
from riskcurve._resources.context import make_context
from riskcurve._resources.memory import check_available_memory, get_memory_budget
from riskcurve._resources.threads import resolve_thread_count
from riskcurve._results.metrics import DECOMPOSITION
from riskcurve._simulation.memory import estimate_matrix_free_vector_bytes, estimate_trial_bytes
from riskcurve._simulation.options import SimulationOptions
from riskcurve._simulation.samples import Samples
from riskcurve._solver.solve import check_interpolation_method
from riskcurve._types import Array

# Takes the number of finished trials. It runs periodically on the calling thread, and can raise to cancel the work.
type ProgressCallback = Callable[[int], None]

# Tuned: a matrix with a side under this size takes about as much memory as its lazy form, and is much faster to fit.
# A matrix-free trial draws it whole, if that takes at most these bytes.
_MAX_STORED_SIDE = 300
_MAX_STORED_BYTES = 128e6
# Keeps roundoff from truncating an integer ratio to the integer below it.
_ROUNDING_MARGIN = 1e-9


@dataclass(frozen=True, eq=False)
class Job:
    """Raises ValueError on construction if the method does not apply to the model. It can be pickled."""

    model: Model
    lams: tuple[float, ...]
    """A single value if `options.iterations` is set."""
    options: SimulationOptions

    def __post_init__(self) -> None:
        model, options = self.model, self.options
        sample_count, feature_count = model._get_integer_sizes()
        may_interpolate = 0 in self.lams and feature_count + model._has_intercept() > sample_count
        if len(model._get_coef_shape()) > 1 and (options.trace or options.iterations is not None):
            raise ValueError("trace and n_iterations follow a single fit, so they do not cover Multiclass")
        if options.iterations is not None:
            self._check_iterations()
        elif options.is_auxiliary:
            if not model._supports_auxiliary_problem():
                raise ValueError('method="auxiliary" is for Regression with the squared loss')
        elif may_interpolate and not (options.is_matrix_free and model._supports_message_passing()):
            check_interpolation_method(options.method, model.penalty, "lam")
        if options.is_matrix_free and (unsupported := model._describe_matrix_free_limitation()):
            raise ValueError(
                f'method="matrix-free" does not cover {unsupported}. It covers Gaussian IID, Diagonal, TwoClasses with '
                "identity covariance, and GaussianSurrogate of these or of RandomFeatures"
            )

    def get_fit_indices(self) -> Sequence[int]:
        """Return the index among the core's fits of each point of this job, which is a lam or an iteration count."""
        return self.options.iterations.get_result_indices() if self.options.iterations else range(len(self.lams))

    def run(self, trials: range, threads: int | None, on_progress: ProgressCallback) -> Samples:
        """Run these trials, with as many at a time as the threads and the available memory allow."""
        if self._prefers_stored_matrix():
            return self._make_stored_job().run(trials, threads, on_progress)
        thread_count = resolve_thread_count(threads)
        trial_bytes = estimate_trial_bytes(self.model, len(self.get_fit_indices()), self.options)
        self._check_trial_memory(trial_bytes)
        max_concurrency = min(thread_count, len(trials))
        # A matrix-free trial grows with its iterations, so it may use all of the available memory.
        budget_bytes = get_memory_budget(math.inf if self.options.is_matrix_free else max_concurrency * trial_bytes)

        def run_concurrently(concurrency: int) -> Samples:
            lazy_budget_bytes = budget_bytes / concurrency - estimate_matrix_free_vector_bytes(self.model)
            core_options = self.options.to_core(concurrency, lazy_budget_bytes, self._compute_core_step_size())
            return self._run_trials(trials, core_options, thread_count, on_progress)

        concurrency = int(min(max_concurrency, budget_bytes / trial_bytes + _ROUNDING_MARGIN))
        if concurrency > 1:
            with contextlib.suppress(MemoryError):  # trials that exceed the estimate may still fit one at a time
                return run_concurrently(concurrency)
        return run_concurrently(1)

    def _check_iterations(self) -> None:
        model, method = self.model, self.options.method
        if method == "amp" and not (is_iid_regression(model) and model.loss._properties.is_quadratic):
            raise ValueError('method="amp" is for Regression on IID features with the squared loss')
        if model.loss._properties.max_hessian == math.inf:
            raise ValueError(f"method={method!r} needs a loss without a kink, not loss={model.loss}")

    def _compute_core_step_size(self) -> float | None:
        """Return the step on the summed loss, or None to let each trial estimate it."""
        plan = self.options.iterations
        if plan is None or (step_size := plan.resolve_step_size(self.model)) is None:
            return None
        # The features are scaled by one over the square root of this divisor.
        _, penalty_divisor = self.model._get_objective_divisors()
        return step_size * penalty_divisor / self.model.n_samples

    def _make_stored_job(self) -> Job:
        return replace(self, options=replace(self.options, method="auto", tol=None))

    def _prefers_stored_matrix(self) -> bool:
        if not self.options.is_matrix_free or self.options.trace:
            return False
        if min(self.model._get_integer_sizes()) >= _MAX_STORED_SIDE:
            return False
        return estimate_trial_bytes(self.model, len(self.lams), self._make_stored_job().options) <= _MAX_STORED_BYTES

    def _check_trial_memory(self, trial_bytes: float) -> None:
        sample_count, feature_count = self.model._get_integer_sizes()
        stores_matrix = not (self.options.is_matrix_free or self.options.is_auxiliary)
        advice = '. method="matrix-free" never forms the matrix' if stores_matrix else ""
        check_available_memory(trial_bytes, f"a trial of {sample_count} by {feature_count}", advice)

    def _run_trials(
        self, trials: range, core_options: _core.SimulationOptions, thread_count: int, on_progress: ProgressCallback
    ) -> Samples:
        model = self.model
        # By trial index, the values of each fit that come from the fit itself.
        fit_values: dict[int, list[dict[str, Any]]] = {}

        def store_fit_values(trial_index: int, result: _core.TrialResult) -> None:
            teacher = result.teacher_coef if result.teacher_coef.size else None
            fit_values[trial_index] = [self._compute_fit_values(fit, teacher) for fit in result.fits]

        needs_fits = self.options.statistics or self.options.trace or model._reports_coefficient_moments()
        completed = _core.ProgressCounter()
        context = make_context(thread_count, lambda: on_progress(completed.count))
        # The core minimizes Σ loss + lam·Σ r, which is the model's objective times `loss_divisor`.
        loss_divisor, penalty_divisor = model._get_objective_divisors()
        metrics = _core.simulate_trials(
            factory=model._make_trial_factory(context),
            loss=model.loss._to_core(),
            penalty=model.penalty._to_core(),
            lams=np.array(self.lams, float) * (loss_divisor / penalty_divisor),
            options=core_options,
            first_trial=trials.start,
            trial_count=len(trials),
            on_trial=store_fit_values if needs_fits else None,
            completed=completed,
            context=context,
        )
        metrics["objective"] /= loss_divisor

        names = [name for name in model._get_metric_names() if name not in DECOMPOSITION]
        if self.options.measure_bias:
            names.append("bias")
        samples = []
        for fit_index in self.get_fit_indices():
            point = {name: metrics[name][:, fit_index].tolist() for name in names}
            for trial_index in sorted(fit_values):
                for name, value in fit_values[trial_index][fit_index].items():
                    point.setdefault(name, []).append(value)
            samples.append(point)
        return samples

    def _compute_fit_values(self, fit: _core.TrialFit, teacher: Array | None) -> dict[str, Any]:
        coef = fit.coef.reshape(self.model._get_coef_shape())
        values = {}
        for name, function in (self.options.statistics or {}).items():
            value = function(coef, teacher)
            if np.asarray(value).dtype.kind not in "fiub":
                raise TypeError(f"the statistic {name!r} must give a number or an array of them, not {value!r}")
            values[name] = value
        if self.model._reports_coefficient_moments():
            values["coef_mean"] = np.full_like(coef, np.inf) if fit.has_diverged else coef
        if self.options.trace:
            values["trace"] = fit.trace
        return values
