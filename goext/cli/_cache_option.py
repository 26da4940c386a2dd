"""`--cache FILE`: proved results that last from one run to the next."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from goext.cli._batch import Batch
from goext.life import Solver

cache_option = click.option(
    "--cache",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Start from the results in this file, and add those that are proved.",
)


@contextmanager
def kept_solver(path: Path | None, batch: Batch, outputs: Iterable[Path | str | None]) -> Iterator[Solver | None]:
    """One solver for all problems, if there is a file. What it proved is saved even if the run fails or is stopped."""
    if path is None:
        yield None
        return
    if batch.jobs not in (None, 1) or batch.scheduler is not None:
        raise click.UsageError("--cache serves one process, so it does not go with --jobs or --scheduler")
    if any(output and Path(output).resolve() == path.resolve() for output in outputs):
        raise click.UsageError(f"{path} cannot be both the cache and an output")
    solver = Solver()
    if path.exists() or not path.parent.is_dir():  # a missing folder is told of before any work is done
        solver.cache.load(path)
    try:
        yield solver
    finally:
        if len(solver.cache):
            solver.cache.save(path)
