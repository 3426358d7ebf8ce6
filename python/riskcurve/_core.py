"""Replaces itself by the fastest installed variant of the compiled core that this processor supports."""

import importlib
import os
import sys
from types import ModuleType
lazy import pkgutil

from riskcurve._cpu import get_supported_variants

_MODULE_PREFIX = "_core_"


def _import_core() -> ModuleType:
    supported = get_supported_variants()
    requested = os.environ.get("RISKCURVE_CPU")
    if requested and requested not in supported:
        raise ImportError(f"RISKCURVE_CPU is {requested!r}, but this processor supports only {', '.join(supported)}")
    for variant in [requested] if requested else reversed(supported):
        module_name = f"riskcurve.{_MODULE_PREFIX}{variant}"
        try:
            return importlib.import_module(module_name)
        except ModuleNotFoundError as error:
            if error.name != module_name:
                raise
    raise ImportError(_describe_missing_variant(requested, supported))


def _describe_missing_variant(requested: str | None, supported: list[str]) -> str:
    directory = os.path.dirname(__file__)
    module_names = (module.name for module in pkgutil.iter_modules([directory]))
    installed = [name.removeprefix(_MODULE_PREFIX) for name in module_names if name.startswith(_MODULE_PREFIX)]
    if not installed:
        return (
            f"{directory} has no compiled core for this Python version. If it is a source tree, install it with pip, "
            "and remove it from sys.path"
        )
    if requested:
        return (
            f"RISKCURVE_CPU is {requested!r}, but {directory} has only the variants {', '.join(installed)}: "
            "unset it, or build that variant"
        )
    return (
        f"{directory} has only the variants {', '.join(installed)}, and this processor supports only "
        f"{', '.join(supported)}: reinstall riskcurve on this machine"
    )


sys.modules[__name__] = _import_core()
