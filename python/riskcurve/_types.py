"""Type aliases that the whole package uses."""

import numpy as np
from numpy.typing import NDArray

type Array = NDArray[np.float64]
