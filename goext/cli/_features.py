"""`goext features`."""

import click

from goext._errors import ArgumentError
from goext.batch import Result, Rows, write_features
from goext.cli._batch import Batch, batch_options
from goext.cli._output import counted, one_line, show
from goext.features import ALPHAZERO_PLANES, DEFAULT_PLANES, GROUP_PLANES, PLANES
from goext.features._planes import plane_names

_GROUPS = {"default": DEFAULT_PLANES, "all": PLANES, "groups": GROUP_PLANES, "alphazero": ALPHAZERO_PLANES}
_EPILOG = (
    f"Planes in default: {', '.join(DEFAULT_PLANES)}. In all, also: {', '.join(PLANES[len(DEFAULT_PLANES) :])}. "
    f"In groups: {', '.join(GROUP_PLANES)}. In alphazero: own_0 to own_7, opponent_0 to opponent_7, black_to_play."
)


def _parse_planes(_context: click.Context, _option: click.Parameter, text: str) -> tuple[str, ...]:
    try:
        return plane_names(name for word in text.replace(",", " ").split() for name in _GROUPS.get(word, (word,)))
    except ArgumentError as error:
        raise click.BadParameter(str(error)) from None


@click.command(epilog=_EPILOG)
@click.option("-o", "--output", required=True, type=click.Path(file_okay=False), metavar="DIR", help="For the shards.")
@click.option("--planes", default="default", metavar="NAMES", callback=_parse_planes, help="Or sets: see below.")
@click.option("--all-symmetries", is_flag=True, help="Write each game turned and mirrored every way.")
@click.option("--shard-games", type=click.IntRange(1, 1 << 20), default=64, metavar="N", help="Default: 64 a shard.")
@click.option("--overwrite", is_flag=True, help="Replace shards that were made from other games or options.")
@batch_options
def command(
    batch: Batch, output: str, planes: tuple[str, ...], all_symmetries: bool, shard_games: int, overwrite: bool
) -> None:
    """Write the feature planes, next moves and results of games as NumPy shards, with an index.

    FILES are records, collections, folders and zip or tar archives. An interrupted run goes on where it stopped.
    """
    positions, shards = 0, 0

    def report(result: Result[Rows]) -> None:
        nonlocal positions, shards
        assert result.value is not None
        positions += result.value.stop - result.value.start
        shards += result.value.start == 0
        if batch.as_json:
            batch.show_json(result, result.value._asdict())

    def conclude() -> None:
        if not batch.as_json:
            show(f"{one_line(output)}: {counted(positions, 'position')} in {counted(shards, 'shard')}")

    with batch.workers() as (jobs, executor):
        results = write_features(
            batch.files,
            output,
            planes,
            all_symmetries=all_symmetries,
            shard_games=shard_games,
            overwrite=overwrite,
            jobs=jobs,
            executor=executor,
            strict=batch.strict,
            encoding=batch.encoding,
        )
        batch.follow(results, report, conclude)
