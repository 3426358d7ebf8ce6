"""Runs the examples in the docstrings of the installed package. `np` and `rc` are predefined."""

import doctest
import importlib
import inspect
import pkgutil
import re

import numpy as np
import pytest
import riskcurve as rc
from riskcurve import estimators


def find_doctests():
    finder = doctest.DocTestFinder()
    names = [module.name for module in pkgutil.walk_packages(rc.__path__, "riskcurve.")]
    # Importing a compiled variant that the processor does not support would crash.
    modules = [importlib.import_module(name) for name in names if not name.startswith("riskcurve._core")]
    tests = [test for module in [rc, *modules] for test in finder.find(module, extraglobs={"np": np, "rc": rc})]
    return [test for test in tests if test.examples]


@pytest.mark.parametrize("test", find_doctests(), ids=lambda test: test.name)
def test_docstring_example_gives_the_documented_output(test):
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    assert runner.run(test).failed == 0


def find_public_objects():
    """Return the exported classes and functions, and the public methods of the classes in `riskcurve`."""
    exported = [getattr(module, name) for module in (rc, estimators) for name in module.__all__]
    members = [
        getattr(value, name)
        for value in exported
        if inspect.isclass(value) and value.__name__ in rc.__all__
        for name in dir(value)
        if not name.startswith("_")
    ]
    methods = [member for member in members if inspect.isroutine(member) and hasattr(member, "__code__")]
    return list(dict.fromkeys(exported + methods))


@pytest.mark.parametrize("value", find_public_objects(), ids=lambda value: value.__qualname__)
def test_public_name_has_an_example(value):
    assert re.search(r"^Examples\n-+\n(.*\n)*>>> ", inspect.cleandoc(value.__doc__), re.MULTILINE)
