"""Running a function on every game of many files, folders, collections and archives, on any executor."""

from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Executor
from dataclasses import dataclass, field
from functools import partial
from typing import Generic, TypeVar

from goext._errors import GoError, describe
from goext._workers import WorkerError, job_count, ordered_map
from goext.sgf import Game
from goext.sgf._encoding import chosen_codec
from goext.sgf._sources import Input, Record, find_records

__all__ = ["Record", "Result", "WorkerError", "find_records", "map_games"]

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


def map_games(
    function: Callable[[Game], Value],
    paths: Input | Iterable[Input],
    *,
    jobs: int | None = None,
    executor: Executor | None = None,
    strict: bool = False,
    encoding: str | None = None,
) -> Generator[Result[Value], None, None]:
    """Give a Result of `function(game)` for each game that `find_records(paths)` finds, in that order.

    A file that cannot be read, or a GoError from `function`, gives a result with an `error`, and the rest go on. Any
    other exception is raised here. `jobs` is the number of processes to start, or 0 for one a processor; by default
    the work is done in this thread. With an `executor`, which is left running, `jobs` says how many workers it has.
    Workers are sent the games' bytes and need no shared disk; `function` and its values must pickle.
    """
    if not callable(function):
        raise TypeError(f"function must be callable, not {type(function).__name__}")
    chosen_codec(encoding)
    records = find_records(paths, encoding=encoding)
    return ordered_map(partial(_attempt, function, strict), records, job_count(jobs, executor), executor)


def _attempt(function: Callable[[Game], Value], strict: bool, record: Record) -> Result[Value]:
    value = error = None
    warnings: tuple[str, ...] = ()
    try:
        game = record.game(strict=strict)
        warnings = tuple(game.warnings)
        value = function(game)
    except (GoError, MemoryError) as cause:
        error = describe(cause)
        if record.error is None and not error.startswith((f"{record.source}:", f"{record.source},")):
            error = f"{_place(record.source, record.number)}: {error}"
    return Result(record.source, record.number, value, error, warnings, record._progress)


def _place(source: str, number: int) -> str:
    return source if number == 1 else f"{source}, game {number}"
