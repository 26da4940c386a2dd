"""Pickles from a release in which a dataclass had fewer fields."""

from typing import Any, TypeVar

Class = TypeVar("Class", bound=type)


def _restore(self: Any, state: list[object]) -> None:
    self.__init__(*state)


def takes_older_pickles(cls: Class) -> Class:
    """For a frozen dataclass with slots whose later fields have defaults.

    It goes outside `dataclass`, which before Python 3.11.4 replaces a `__setstate__` of the class's own.
    """
    cls.__setstate__ = _restore  # type: ignore[attr-defined]
    return cls
