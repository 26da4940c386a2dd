"""`goext convert`."""

import os
import re
import sys
from contextlib import ExitStack, closing
from typing import BinaryIO

import click

from goext._files import whole_file
from goext.batch import Record, Result
from goext.cli._batch import Batch, batch_options
from goext.cli._output import one_line
from goext.sgf import Game
from goext.sgf._clean import clean
from goext.sgf._sources import find_files


def _converted(game: Game) -> str:
    clean(game)
    return game.to_sgf()


def _file_name(result: Result[str], taken: set[str]) -> str:
    """Named after the game's file, in letters that every system takes, and unlike every name before it."""
    stem = re.sub(r"(\.(sgfs?|mgt|gib|ngf|gz|bz2|xz))+$", "", re.split(r"[/\\]", result.source)[-1], flags=re.I)
    stem = re.sub(r"[^\w.-]+", "_", stem).strip("._")[:60] or "game"
    stem += "_" * bool(re.fullmatch(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", stem, re.I))  # devices on Windows
    name, number = f"{stem}.sgf" if result.number == 1 else f"{stem}-{result.number}.sgf", 1
    while name.casefold() in taken:
        number = max(number + 1, len(taken))
        name = f"{stem}-{result.number}-{number}.sgf"
    taken.add(name.casefold())
    return name


@click.command()
@click.option("-o", "--output", type=click.Path(readable=False), metavar="OUT",
              help="A file for all the games, or a folder for a file of each. Default: standard output.")  # fmt: skip
@batch_options
def command(batch: Batch, output: str | None) -> None:
    """Write games as clean SGF in UTF-8.

    FILES are SGF, GIB and NGF files, collections, folders and archives. They are never overwritten, and neither is
    any file in an output folder.
    """
    output = None if output == "-" else output
    to_folder = output is not None and (os.path.isdir(output) or output.endswith(("/", os.sep)))
    taken: set[str] = set()
    if output is not None:
        # The files are listed first, or a folder's walk could come to what this run writes.
        batch.files = [file.source if isinstance(file, Record) else file for file in find_files(batch.files)]
        inputs = (file for file in batch.files if isinstance(file, str) and os.path.isfile(file))
        if os.path.isfile(output) and any(os.path.samefile(file, output) for file in inputs):
            raise click.UsageError(f"--output would overwrite {one_line(output)}, which is an input")
        if to_folder:
            os.makedirs(output, exist_ok=True)
            taken = {name.casefold() for name in os.listdir(output)}
    elif sys.stdout is None:
        raise click.ClickException("standard output is closed")
    collection: list[BinaryIO] = []

    def write(result: Result[str]) -> None:
        data, path = str(result.value).encode("utf-8", "replace"), output
        if output is not None and to_folder:
            with whole_file(path := os.path.join(output, _file_name(result, taken))) as stream:
                stream.write(data)
        elif output is not None:
            collection[:] = collection or [files.enter_context(whole_file(output))]
            collection[0].write(data)
        elif not batch.as_json:
            sys.stdout.buffer.write(data)
            sys.stdout.buffer.flush()
        if batch.as_json:
            batch.show_json(result, {"sgf": result.value} if path is None else {"output": path})

    # The file is put in place as the batch concludes, so the games that were read are kept if others fail.
    with ExitStack() as files, closing(batch.results(_converted)) as results:
        batch.follow(results, write, files.close)
