"""Every public call has an example in its docstring, and every example holds."""

import doctest
import importlib
import inspect
import pkgutil

import pytest

from .released.surface import PACKAGES

ROOTS = [name for name in PACKAGES if "." not in name]
MODULES = ROOTS + [
    module.name
    for root in [*ROOTS, "battleodds_frontend"]
    for module in pkgutil.walk_packages(importlib.import_module(root).__path__, f"{root}.")
]
EXAMPLES = [
    test
    for name in MODULES
    for test in doctest.DocTestFinder().find(importlib.import_module(name))
    if test.examples
]


@pytest.mark.parametrize("test", EXAMPLES, ids=lambda test: test.name)
def test_an_example_holds(test, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    assert not runner.run(test).failed


def public_calls():
    for module in map(importlib.import_module, PACKAGES):
        for name in module.__all__:
            value = getattr(module, name)
            if inspect.isfunction(value):
                yield f"{module.__name__}.{name}", value
            elif inspect.isclass(value) and not getattr(value, "_is_protocol", False):
                for member, method in inspect.getmembers(value, inspect.isfunction):
                    if not member.startswith("_") and member != "to_dict":
                        yield f"{module.__name__}.{name}.{member}", method


def test_every_public_call_has_an_example():
    assert [name for name, call in public_calls() if ">>>" not in (call.__doc__ or "")] == []
