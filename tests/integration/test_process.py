"""Interaction with the user's process: signals, fork and the terminal."""

import textwrap

import pytest

from helpers.process import requires_linux, run_python


@requires_linux
@pytest.mark.parametrize(
    "statement",
    [
        "rc.solve(data.X, data.y, 1e-9, method='ista', tol=1e-15)",
        "rc.simulate(model, 10**5)",
        "rc.simulate(model.replace(n_samples=4000, n_features=8000, lam=0), 2)",
        "rc.simulate(model.replace(n_samples=200_000, n_features=400_000), 1, method='matrix-free')",
        "rc.Covariance(square)",
        "with ThreadPoolExecutor(2) as pool: rc.simulate(model, 10**5, executor=pool)",
        "with ThreadPoolExecutor(2) as pool: rc.sweep(model, 1, method='ista', tol=1e-15, lam=[1e-9], executor=pool)",
        "rc.solve(np.tile(square[:2000, :2000], (2, 2)), np.arange(4000), 0, rc.L2())",
        "rc.feature_covariance(square, 'tanh', equivalent=True)",
        "rc.sweep(model.replace(loss=rc.Huber(0.1)), lam=np.linspace(0.1, 1, 500_000))",
    ],
)
def test_sigint_interrupts_long_call(statement):
    # Each statement runs for seconds. CPU time bounds the work done after the signal, independently of machine load.
    code = f"""
        from concurrent.futures import ThreadPoolExecutor
        data = model.sample(0)
        square = np.eye(5000) + 1
        def send_sigint():
            global signal_cpu_time
            signal_cpu_time = time.process_time()
            os.kill(os.getpid(), signal.SIGINT)
        signal.signal(signal.SIGINT, signal.default_int_handler)
        threading.Timer(0.5, send_sigint).start()
        try:
            while True:
                {statement}
        except KeyboardInterrupt:
            print(time.process_time() - signal_cpu_time < 0.5 * os.process_cpu_count())
    """
    assert run_python(code) == "True"


@requires_linux
def test_forked_child_reproduces_parent_result():
    code = """
        expected = rc.simulate(model, 4, threads=2).test_error
        if (child := os.fork()) == 0:
            print(rc.simulate(model, 4, threads=2).test_error == expected, flush=True)
            os._exit(0)
        os.waitpid(child, 0)
    """
    assert run_python(code, PYTHONWARNINGS="ignore") == "True"


TERMINAL_PRELUDE = """
import io, multiprocessing
from riskcurve import _progress
class Terminal(io.StringIO):
    def isatty(self):
        return True
_progress._DELAY_SECONDS = 0
sys.stderr = terminal = Terminal()
"""


@pytest.mark.parametrize(
    ("setup", "tqdm_disable", "is_shown"),
    [
        ("", "", True),
        ("", "0", True),
        ("", "1", False),
        ("sys.stderr = None", "", False),
        ("sys.stderr = terminal = io.StringIO()", "", False),
    ],
)
def test_progress_bar_has_no_side_effects(setup, tqdm_disable, is_shown):
    code = f"""
        {setup}
        rc.sweep(model, 1, n_samples=[20, 30])
        print("trial" in terminal.getvalue(), multiprocessing.get_start_method(True), threading.active_count())
    """
    assert run_python(TERMINAL_PRELUDE + textwrap.dedent(code), TQDM_DISABLE=tqdm_disable) == f"{is_shown} None 1"
