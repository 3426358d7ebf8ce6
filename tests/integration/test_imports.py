"""What importing the package loads, and how it reports a missing dependency."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import riskcurve as rc
from riskcurve._cpu import get_supported_variants

from helpers.process import requires_linux, run_python


def test_basic_calls_import_only_numpy():
    code = """
        rc.theory(model), rc.simulate(model, 1), rc.solve([[1]], [1], 1), rc.sweep(model, lam=[1])
        print({"scipy", "tqdm", "pandas", "matplotlib", "sklearn", "psutil", "cloudpickle"} & set(sys.modules))
    """
    assert run_python(code) == "set()"


@pytest.mark.parametrize(
    ("package", "statement", "distribution"),
    [
        ("matplotlib", "rc.sweep(model, lam=[1]).plot()", "matplotlib"),
        ("pandas", "rc.sweep(model, lam=[1]).to_pandas()", "pandas"),
        ("sklearn", "import riskcurve.estimators", "scikit-learn"),
    ],
)
def test_missing_extra_error_names_the_package(package, statement, distribution):
    assert f"pip install {distribution}" in run_python(f"sys.modules['{package}'] = None; {statement}")


def test_environment_variable_selects_cpu_variant():
    build = os.environ.get("RISKCURVE_CPU", "baseline")
    assert run_python("print(rc._core.__name__)", RISKCURVE_CPU=build) == f"riskcurve._core_{build}"
    assert "RISKCURVE_CPU is 'quantum'" in run_python("", RISKCURVE_CPU="quantum")


@pytest.mark.parametrize(
    ("installed", "requested", "expected"),
    [
        (["baseline", "avx2", "avx512"], "", "imported avx2"),
        (["baseline", "avx2"], "baseline", "imported baseline"),
        (["baseline"], "", "imported baseline"),
        (["baseline"], "avx2", "RISKCURVE_CPU is 'avx2', but .* has only the variants baseline"),
        (["avx512"], "avx512", "RISKCURVE_CPU is 'avx512', but this processor supports only baseline, avx2"),
        (["avx512"], "", "has only the variants avx512, and this processor supports only baseline, avx2"),
        ([], "", "has no compiled core"),
    ],
)
def test_loader_selects_a_variant_or_explains_why_not(tmp_path, installed, requested, expected):
    package = tmp_path / "riskcurve"
    package.mkdir()
    shutil.copy(Path(rc.__file__).with_name("_core.py"), package)
    (package / "__init__.py").touch()
    (package / "_cpu.py").write_text("def get_supported_variants(): return ['baseline', 'avx2']")
    for variant in installed:
        (package / f"_core_{variant}.py").write_text(f"print('imported {variant}')")
    environment = os.environ | {"PYTHONPATH": str(tmp_path), "RISKCURVE_CPU": requested}
    command = [sys.executable, "-P", "-c", "import riskcurve._core"]
    process = subprocess.run(command, capture_output=True, text=True, env=environment)
    assert re.search(expected, (process.stdout + process.stderr).splitlines()[-1])


@requires_linux
def test_supported_variants_match_the_processor_flags():
    flags = set(Path("/proc/cpuinfo").read_text().split())
    has_avx2 = {"avx2", "fma", "bmi1", "bmi2", "f16c", "movbe"} <= flags
    has_avx512 = has_avx2 and {"avx512f", "avx512bw", "avx512cd", "avx512dq", "avx512vl"} <= flags
    assert get_supported_variants() == ["baseline", "avx2", "avx512"][: 1 + has_avx2 + has_avx512]
