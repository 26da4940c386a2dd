"""Running a function on a record, so that a bad one spoils only itself."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from typing import Any, Generic, TypeVar

from goext._errors import GoError, describe
from goext.sgf._books import split_book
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

    def _place(self) -> str:
        return self.source if self.number == 1 else f"{self.source}, game {self.number}"


@dataclass(frozen=True, slots=True)
class ProblemResult(Result[Value]):
    """What became of one problem of a book, counted from 1."""

    problem: int = 1

    def _place(self) -> str:
        return f"{Result._place(self)}, problem {self.problem}"


def attempt(function: Callable[[Game], Value], strict: bool, record: Record) -> Result[Value]:
    return attempt_on(function, _loaded(record, strict))


def _loaded(record: Record, strict: bool) -> Result[Game]:
    found: Result[Record] = Result(record.source, record.number, None, record.error, (), record._progress)
    result = attempt_on(lambda _: record.game(strict=strict), found)
    return result if result.value is None else replace(result, warnings=tuple(result.value.warnings))


def problems_of(records: Iterable[Record], strict: bool) -> Iterator[Result[Game]]:
    """Each game, loaded, or each of its problems if it is a book. The first problem has the book's warnings."""
    for record in records:
        book = _loaded(record, strict)
        first = [] if book.value is None else list(islice(problems := split_book(book.value), 2))
        if len(first) < 2:
            yield replace(book, value=next(iter(first), None))
            continue
        for number, game in enumerate(chain(first, problems), 1):
            warnings = book.warnings if number == 1 else ()
            yield ProblemResult(book.source, book.number, game, None, warnings, book._progress, number)


def attempt_on(function: Callable[[Any], Value], result: Result[Any]) -> Result[Value]:
    """The result with `function` of its value, or with the error that it had or that this raises."""
    if result.error is not None:
        return result
    try:
        return replace(result, value=function(result.value))
    except (GoError, MemoryError) as cause:
        error = describe(cause)
        is_placed = error.startswith((f"{result.source}:", f"{result.source},"))
        return replace(result, value=None, error=error if is_placed else f"{result._place()}: {error}")
