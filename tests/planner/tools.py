import pytest

from battleodds import InputError


def exactly(chance):
    return pytest.approx(chance, rel=0, abs=1e-12)


def refused(argument, call, *arguments, **keywords):
    """The message with which a call is refused, which must blame `argument`."""
    with pytest.raises(InputError) as caught:
        call(*arguments, **keywords)
    assert caught.value.argument == argument
    return str(caught.value)
