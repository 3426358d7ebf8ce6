"""Detects the CPU variants that this processor supports. Needs only NumPy, so that it can run before the build."""

# What the CPUID and XGETBV instructions report. The public `show_config` lists only the levels that this build of NumPy
# has kernels for.
from numpy._core._multiarray_umath import __cpu_features__  # type: ignore[import-not-found, unused-ignore]

# The x86-64 microarchitecture level that each variant is compiled for.
_REQUIRED_LEVELS = {"avx2": "X86_V3", "avx512": "X86_V4"}


def get_supported_variants() -> list[str]:
    """Return the names of the supported variants, from slowest to fastest."""
    return ["baseline", *(variant for variant, level in _REQUIRED_LEVELS.items() if __cpu_features__.get(level))]


if __name__ == "__main__":
    print(*get_supported_variants(), sep="\n")
