"""How far the tuned Lasso is from the least possible error, and the sizes at which message passing misses it too."""

import numpy as np
import riskcurve as rc

base_model = rc.Regression(n_samples=100, n_features=1000, teacher=rc.Sparse(0.15), noise=1e-5, lam=0)
sizes = np.arange(50, 701, 5)


def make_tuned_model(n_samples):
    return rc.optimize(base_model.replace(n_samples=n_samples), "lam")


def is_hard(n_samples):
    bayes = rc.compute_bayes_error(base_model.replace(n_samples=n_samples))
    return bayes.message_passing_error > bayes.test_error


print("n_samples  tuned Lasso  message passing  Bayes error")
for n_samples in range(100, 701, 100):
    lasso_error = rc.theory(make_tuned_model(n_samples)).test_error
    bayes = rc.compute_bayes_error(base_model.replace(n_samples=n_samples))
    print(f"{n_samples:9}  {lasso_error:11.3g}  {bayes.message_passing_error:15.3g}  {bayes.test_error:11.3g}")

first_hard, *_, last_hard = filter(is_hard, sizes)
print(f"Message passing misses the Bayes error from about {first_hard} to {last_hard} samples")

ax = rc.sweep(make_tuned_model, n_samples=sizes).plot(bayes=True)
ax.lines[0].set_label("tuned Lasso")
ax.axvspan(first_hard, last_hard, color="0.92", zorder=0, label="message passing is not optimal")
ax.set_title("1,000 features, of which 15% are nonzero")
ax.legend()
ax.figure.savefig("bayes_error.png", dpi=120)
print("Saved bayes_error.png")
