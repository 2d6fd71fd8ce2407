import pytest


def mostly_thorough(cases, ordinary):
    """The cases of a parametrized test, of which an ordinary run takes only those in `ordinary`."""
    cases = list(cases)
    assert ordinary and all(case in cases for case in ordinary)
    return [
        pytest.param(
            *(case if isinstance(case, tuple) else [case]),
            marks=() if case in ordinary else pytest.mark.thorough,
        )
        for case in cases
    ]
