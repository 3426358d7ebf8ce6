"""Gram matrices and covariance factors, against NumPy."""

import numpy as np
import pytest
import riskcurve as rc

from helpers.data import make_ar1_covariance


@pytest.mark.parametrize("input_count", [1, 7, 300, 1100])
@pytest.mark.parametrize("feature_count", [1, 3, 4, 13, 25, 200, 530])
def test_linear_feature_covariance_is_gram_matrix(input_count, feature_count):
    W = np.random.default_rng(0).standard_normal((feature_count, input_count))
    np.testing.assert_allclose(input_count * rc.feature_covariance(W, "identity", equivalent=True), W @ W.T, atol=1e-11)


@pytest.mark.parametrize(("m", "rank"), [(1, 1), (5, 2), (96, 96), (97, 96), (250, 250), (300, 110), (300, 192)])
def test_covariance_rank_is_invariant_to_column_scales(m, rank):
    rng = np.random.default_rng(0)
    rows = rng.standard_normal((rank, m))
    scales = 10 ** rng.uniform(-6, 6, m)
    root = rc.Covariance((rows * scales).T @ (rows * scales)).root / scales
    assert len(root) == rank
    np.testing.assert_allclose(root.T @ root, rows.T @ rows, atol=1e-10)


@pytest.mark.parametrize("rank", [3, 100, 250])
def test_covariance_rank_allows_for_float32_roundoff(rank):
    rows = np.random.default_rng(0).standard_normal((rank, 300)).astype(np.float32)
    matrix = rows.T @ rows / rank
    root = rc.Covariance(matrix).root
    assert len(root) == rank
    np.testing.assert_allclose(root.T @ root, matrix, atol=1e-4)


@pytest.mark.parametrize(
    "matrix", [[[0, 1], [1, 0]], [[1, 2], [2, 1]], -np.eye(2), make_ar1_covariance(200, 0.9) - 0.06 * np.eye(200)]
)
def test_indefinite_covariance_is_rejected(matrix):
    with pytest.raises(ValueError, match="positive semidefinite"):
        rc.Covariance(matrix)
