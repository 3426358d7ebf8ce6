import matplotlib
import matplotlib.pyplot as plt
import pytest
from hypothesis import settings

pytest.register_assert_rewrite("helpers")
matplotlib.use("agg")
settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=40)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")
