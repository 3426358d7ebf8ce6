"""Runs code in a new interpreter."""

import os
import subprocess
import sys
import textwrap

import pytest

PRELUDE = """
import os, signal, sys, threading, time
import numpy as np
import riskcurve as rc
model = rc.Regression(n_samples=500, n_features=1000, teacher=rc.Sparse(0.1), noise=0.04, lam=0.1)
"""
requires_linux = pytest.mark.skipif(sys.platform != "linux", reason="uses fork, signals or address-space limits")


def run_python(code, **environment):
    """Run PRELUDE and `code` with the extra environment variables. Return stdout followed by stderr."""
    command = [sys.executable, "-c", PRELUDE + textwrap.dedent(code)]
    process = subprocess.run(command, capture_output=True, text=True, timeout=120, env=os.environ | environment)
    return (process.stdout + process.stderr).strip()
