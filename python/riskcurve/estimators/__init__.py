"""scikit-learn estimators that choose their own alpha, and estimate their own test error."""

from riskcurve._errors import require_optional_dependency

with require_optional_dependency("scikit-learn", "sklearn"):
    from riskcurve.estimators._classifier import AutoLassoClassifier
    from riskcurve.estimators._regressor import AutoLasso

__all__ = ["AutoLasso", "AutoLassoClassifier"]
