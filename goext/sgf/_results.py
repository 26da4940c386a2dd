"""Running a function on a record, so that a bad one spoils only itself."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from goext._errors import GoError, describe
from goext.sgf._game import Game
from goext.sgf._sources import Record

Value = TypeVar("Value")


@dataclass(frozen=True, slots=True)
class Result(Generic[Value]):
    """What became of game `number` (from 1) of the file `source`: a `value`, or an `error` that names the file."""

    source: str
    number: int
    value: Value | None = None
    error: str | None = None
    warnings: tuple[str, ...] = ()
    _progress: float = field(default=0.0, repr=False, compare=False)


def attempt(function: Callable[[Game], Value], strict: bool, record: Record) -> Result[Value]:
    value = error = None
    warnings: tuple[str, ...] = ()
    try:
        game = record.game(strict=strict)
        warnings = tuple(game.warnings)
        value = function(game)
    except (GoError, MemoryError) as cause:
        error = describe(cause)
        if record.error is None and not error.startswith((f"{record.source}:", f"{record.source},")):
            error = f"{place(record.source, record.number)}: {error}"
    return Result(record.source, record.number, value, error, warnings, record._progress)


def place(source: str, number: int) -> str:
    return source if number == 1 else f"{source}, game {number}"
