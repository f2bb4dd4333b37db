import pytest

from battleodds_generator.verification.reference import Reference

from ..tables.conftest import table

__all__ = ["table"]


@pytest.fixture(scope="package", autouse=True)
def reference_fights_each_battle_once():
    """Its answers owe nothing to the table, and many tests verify the same rules."""
    fight, fought = Reference.line, {}

    def line(reference, *armies):
        question = str(reference._counts), armies
        if question not in fought:
            fought[question] = fight(reference, *armies)
        return fought[question].copy()

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Reference, "line", line)
        yield
