"""R's cv.glmnet, in a process of its own."""

import subprocess
import tempfile
from functools import cached_property
from pathlib import Path

import numpy as np
from scipy import sparse


class GlmnetClient:
    def __init__(self, rscript):
        self._command = [rscript, Path(__file__).with_name("glmnet_server.R")]

    @cached_property
    def _process(self):
        return subprocess.Popen(self._command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def time_fit(self, training, standardize):
        return self.fit(training, training.select_rows(slice(2)), standardize)[0]

    def fit(self, training, test, standardize):
        """Return the processor time and the test error, which is NaN if glmnet refuses the data."""
        families = {0: "gaussian", 2: "binomial"}
        family = families.get(training.class_count, "multinomial")
        arrays = {"x": training.X, "y": training.y, "test_x": test.X, "test_y": test.y}
        with tempfile.TemporaryDirectory() as directory:
            for name, array in arrays.items():
                dense = array.toarray() if sparse.issparse(array) else array
                np.asarray(dense, float).ravel("F").tofile(Path(directory, name))
            fields = (directory, family, standardize, sparse.issparse(training.X), training.X.shape[1])
            print(*fields, sep="\t", file=self._process.stdin, flush=True)
            seconds, error = map(float, self._process.stdout.readline().split())
        return seconds, error
