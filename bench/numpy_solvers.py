"""ISTA, FISTA and a matrix-free simulation in NumPy: the peers for tasks that no library implements."""

import numpy as np
from scipy import optimize


def soft_threshold(x, threshold):
    return x - np.clip(x, -threshold, threshold)


def solve_proximal_gradient(
    multiply, multiply_transposed, y, *, n_features, l1_weight, step_size, max_iter, accelerated=True
):
    """Minimize ‖y − Xθ‖²/2 + l1_weight·‖θ‖₁ by ISTA, or by FISTA with gradient restarts."""
    coef = np.zeros(n_features)
    extrapolated = coef
    momentum = 1.0
    for _ in range(max_iter):
        negative_gradient = multiply_transposed(y - multiply(extrapolated))
        next_coef = soft_threshold(extrapolated + step_size * negative_gradient, step_size * l1_weight)
        step = next_coef - coef
        if not accelerated or (extrapolated - next_coef) @ step > 0:
            momentum = 1.0
        next_momentum = (1 + np.sqrt(1 + 4 * momentum**2)) / 2
        extrapolated = next_coef + (momentum - 1) / next_momentum * step
        coef = next_coef
        momentum = next_momentum
    return coef


class Subspace:
    """An orthonormal basis of past inputs, and the images of its vectors, as float32 rows."""

    def __init__(self, input_size, output_size, capacity):
        self._basis = np.empty((capacity, input_size), np.float32)
        self._images = np.empty((capacity, output_size), np.float32)
        self._rank = 0

    @property
    def basis(self):
        return self._basis[: self._rank]

    @property
    def images(self):
        return self._images[: self._rank]

    def append(self, vector, image):
        self._basis[self._rank] = vector
        self._images[self._rank] = image
        self._rank += 1


class LazyGaussian:
    """An n × m matrix of N(0, 1/m) entries, drawn only along the vectors that it multiplies."""

    def __init__(self, n, m, rng, capacity=100):
        self._rng = rng
        self._sqrt_m = np.sqrt(m)
        self._right = Subspace(m, n, capacity)
        self._left = Subspace(n, m, capacity)

    def multiply(self, vector):
        return self._apply(self._right, self._left, vector)

    def multiply_transposed(self, vector):
        return self._apply(self._left, self._right, vector)

    def _apply(self, inputs, outputs, vector):
        remainder = vector.astype(np.float32)
        coordinates = 0
        for _ in range(2):  # Gram-Schmidt with one reorthogonalization
            projection = inputs.basis @ remainder
            remainder = remainder - projection @ inputs.basis
            coordinates = coordinates + projection
        remainder_norm = np.linalg.norm(remainder)
        if remainder_norm > 2e-5 * np.linalg.norm(vector):
            direction = remainder / remainder_norm
            # Condition the new image on the earlier products from the other side.
            noise = self._rng.standard_normal(inputs.images.shape[1], np.float32)
            inputs.append(direction, noise + (outputs.images @ direction - outputs.basis @ noise) @ outputs.basis)
            coordinates = np.append(coordinates, remainder_norm)
        return (coordinates @ inputs.images).astype(float) / self._sqrt_m


def find_onsager_threshold(magnitudes, n, lam):
    """Return the b with b·(1 − (the count of magnitudes above b)/n) = lam."""
    return optimize.brentq(lambda b: 1 - lam / b - np.count_nonzero(magnitudes > b) / n, lam, 1e3, rtol=1e-6)


def simulate_matrix_free_lasso(n, m, density, noise, lam):
    """Return the test error of one trial by message passing, with riskcurve's default stopping rule."""
    rng = np.random.default_rng(0)
    X = LazyGaussian(n, m, rng)
    teacher = rng.standard_normal(m) * (rng.random(m) < density)
    y = X.multiply(teacher) + np.sqrt(noise) * rng.standard_normal(n)
    coef = np.zeros(m)
    messages = y
    risks = []
    while True:
        estimates = coef + m / n * X.multiply_transposed(messages)
        threshold = find_onsager_threshold(np.abs(estimates), n, lam)
        coef = soft_threshold(estimates, threshold)
        messages = y - X.multiply(coef) + (1 - lam / threshold) * messages
        risks.append(np.mean((coef - teacher) ** 2))
        window = max(4, len(risks) // 4)
        if len(risks) > window and np.ptp(risks[-window - 1 :]) <= 1e-3 * min(risks[-window - 1 :]):
            return noise + risks[-1]
