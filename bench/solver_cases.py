"""The solver's benchmark cases. Each maps a job name to a function that makes its problem."""

from functools import partial

from problems import (
    make_document_problem,
    make_gaussian_problem,
    make_mnist_problem,
    make_tanh_problem,
    make_zipf_problem,
)

HEADLINE_CASES = {
    "Gaussian 500 × 1000, 30 alphas to 1/1000": partial(make_gaussian_problem, 500, 1000, 30, 1e-3),
    "Gaussian 1000 × 1000, 30 alphas to 1/1000": partial(make_gaussian_problem, 1000, 1000, 30, 1e-3),
    "Gaussian 2000 × 4000, 20 alphas to 1/100": partial(make_gaussian_problem, 2000, 4000, 20, 1e-2),
    "Gaussian 2000 × 4000, one alpha at 1/20": partial(make_gaussian_problem, 2000, 4000, 1, 0.05),
    "Gaussian 1000 × 100, 50 alphas to 1/1000": partial(make_gaussian_problem, 1000, 100, 50, 1e-3),
    "tanh features 600 × 1200, 30 alphas to 1/1000": make_tanh_problem,
    "MNIST 4 against 9, 200 × 784, 30 alphas to 1/1000": partial(make_mnist_problem, 200),
    "Basis pursuit 500 × 1000": partial(make_gaussian_problem, 500, 1000, 1, 0),
}
PATH_CASES = {
    "Path, tiny 30 × 60": partial(make_gaussian_problem, 30, 60, 30, 1e-3),
    "Path, 100 × 300": partial(make_gaussian_problem, 100, 300, 50, 1e-2),
    "Path, tall 20,000 × 300": partial(make_gaussian_problem, 20_000, 300, 50, 1e-3),
    "Path, 3000 × 1000": partial(make_gaussian_problem, 3000, 1000, 30, 1e-3),
    "Path, wide 200 × 20,000": partial(make_gaussian_problem, 200, 20_000, 30, 1e-2, density=0.001),
    "Path, AR(0.9) 400 × 800": partial(make_gaussian_problem, 400, 800, 30, 1e-3, rho=0.9),
    "Path, dense teacher 700 × 900, Fortran order": partial(
        make_gaussian_problem, 700, 900, 100, 1e-2, density=1, order="F"
    ),
    "Path, float32 300 × 2000": partial(make_gaussian_problem, 300, 2000, 30, 1e-2, density=0.02, dtype="float32"),
    "Path, MNIST 800 × 784": partial(make_mnist_problem, 800),
}
FIT_CASES = {
    "One alpha, tiny 50 × 20": partial(make_gaussian_problem, 50, 20, 1, 0.05),
    "One alpha, 500 × 1000 at 1/3": partial(make_gaussian_problem, 500, 1000, 1, 1 / 3),
    "One alpha, 500 × 1000 at 1/100": partial(make_gaussian_problem, 500, 1000, 1, 0.01),
    "One alpha, tall 20,000 × 500, Fortran order": partial(make_gaussian_problem, 20_000, 500, 1, 0.05, order="F"),
    "One alpha, wide 300 × 30,000": partial(make_gaussian_problem, 300, 30_000, 1, 0.2, density=0.001),
    "Elastic net, one alpha, 1000 × 2000": partial(make_gaussian_problem, 1000, 2000, 1, 0.02, l1_ratio=0.5),
    "Elastic net, path, 500 × 1000": partial(make_gaussian_problem, 500, 1000, 30, 1e-3, l1_ratio=0.5),
    "Elastic net, l1_ratio 0.05, path, 200 × 3000": partial(make_gaussian_problem, 200, 3000, 20, 1e-2, l1_ratio=0.05),
    "ℓ1 logistic, one alpha, 1000 × 2000": partial(make_gaussian_problem, 1000, 2000, 1, 0.1, logistic=True),
    "ℓ1 logistic, one alpha, tall 10,000 × 200": partial(make_gaussian_problem, 10_000, 200, 1, 0.02, logistic=True),
    "ℓ1 logistic, path, 500 × 1000": partial(make_gaussian_problem, 500, 1000, 20, 1e-2, logistic=True),
    "ℓ1 logistic, one alpha, MNIST 800 × 784": partial(make_mnist_problem, 800, 1, 0.01, logistic=True),
}
# These rows also report adelie at its default tolerance.
DEFAULT_ADELIE_JOBS = list(HEADLINE_CASES)[:3]


def list_sparse_cases(data_directory):
    sources = {"Zipf 10,000 × 50,000": partial(make_zipf_problem, 10_000, 50_000, 72)}
    if (path := data_directory / "basehock.npz").exists():
        sources["`basehock`"] = partial(make_document_problem, path)
    variants = {"Lasso": {}, "with an intercept": {"intercept": True}, "ℓ1 logistic": {"logistic": True}}
    return {
        f"{source}, 20 alphas to 1/100, {variant}": partial(make_problem, **options)
        for source, make_problem in sources.items()
        for variant, options in variants.items()
    }
