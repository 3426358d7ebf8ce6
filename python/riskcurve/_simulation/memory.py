"""Estimates of the memory that trials and their results take."""

import math

from riskcurve._model.base import Model
from riskcurve._simulation.options import SimulationOptions
from riskcurve._solver.matrix import estimate_dense_solver_bytes

_BYTES_PER_FLOAT = 8

# A lazy matrix stores two 16-bit numbers for each row and column in each iteration. The solver's vectors add a
# constant.
_LAZY_BYTES_PER_ITERATION = 4
_EXPECTED_FISTA_ITERATIONS = 300
_EXPECTED_MESSAGE_PASSING_ITERATIONS = 25
_MATRIX_FREE_VECTOR_BYTES = 150
# A layer's width counts as a side of the weights below it, of the weights above it, and of the whitened rows.
_LAZY_SIDES_PER_LAYER = 3

_AUXILIARY_VECTOR_BYTES = 100
# An entry of the whitening matrix, with its 16-bit copy, the design's own copy and the solver's factor.
_AUXILIARY_BYTES_PER_ENTRY = 28

# The metrics of one fit as Python floats, and the copies of its coefficients if the result has their moments.
_RESULT_BYTES_PER_FIT = 700
_RESULT_BYTES_PER_COEFFICIENT = 3 * _BYTES_PER_FLOAT
# An entry of each of the three matrices of `Multiclass`, as Python floats and in arrays.
_RESULT_BYTES_PER_CLASS_PAIR = 170
# A Python float, with its references in two lists and its entry in an array.
_RESULT_BYTES_PER_TRACE_ENTRY = 48


def estimate_trial_bytes(model: Model, lam_count: int, options: SimulationOptions) -> float:
    """Return the peak memory of one trial that is fitted at `lam_count` values of lam."""
    sample_count, feature_count = model._get_integer_sizes()
    total_layer_width = sum(model._get_layer_widths())
    # Each output keeps its coefficients and its training scores.
    coefficient_bytes = _BYTES_PER_FLOAT * (feature_count + sample_count) * _count_outputs(model) * lam_count
    if options.is_matrix_free:
        iteration_count = (
            _EXPECTED_MESSAGE_PASSING_ITERATIONS if model._supports_message_passing() else _EXPECTED_FISTA_ITERATIONS
        )
        lazy_bytes = _LAZY_BYTES_PER_ITERATION * iteration_count * _count_lazy_entries(model)
        return coefficient_bytes + lazy_bytes + estimate_matrix_free_vector_bytes(model)
    if options.is_auxiliary:
        whitening_row_count = feature_count if model._has_full_covariance() else total_layer_width
        matrix_bytes = _AUXILIARY_BYTES_PER_ENTRY * whitening_row_count * feature_count
        return coefficient_bytes + _AUXILIARY_VECTOR_BYTES * (sample_count + feature_count) + matrix_bytes
    if (sampling := model._get_row_sampling()) is not None:
        return coefficient_bytes + sampling.estimate_solver_bytes()
    return (
        coefficient_bytes + estimate_dense_solver_bytes(sample_count, feature_count) + model._estimate_sampling_bytes()
    )


def estimate_matrix_free_vector_bytes(model: Model) -> float:
    """Return the memory of a matrix-free trial other than its lazy matrices."""
    return _MATRIX_FREE_VECTOR_BYTES * _count_lazy_entries(model)


def _count_outputs(model: Model) -> int:
    return math.prod(model._get_coef_shape()[:-1])


def _count_lazy_entries(model: Model) -> int:
    """Return the total length of the sides of a trial's lazy matrices."""
    return sum(model._get_integer_sizes()) + _LAZY_SIDES_PER_LAYER * sum(model._get_layer_widths())


def estimate_result_bytes(model: Model, options: SimulationOptions) -> float:
    """Return the memory that a result keeps for one trial at one lam."""
    coefficient_count = math.prod(model._get_coef_shape()) if model._reports_coefficient_moments() else 0
    trace_length = max(options.iterations.counts) if options.iterations and options.trace else 0
    return (
        _RESULT_BYTES_PER_FIT
        + _RESULT_BYTES_PER_CLASS_PAIR * (_count_outputs(model) ** 2 - 1)
        + _RESULT_BYTES_PER_COEFFICIENT * coefficient_count
        + _RESULT_BYTES_PER_TRACE_ENTRY * trace_length
    )
