"""Rewriting what was read by a guess in the standard's own terms, so that any program reads the same game."""

from contextlib import suppress

from goext._errors import ArgumentError
from goext._types import Rules
from goext.sgf._game import Game
from goext.sgf._information import komi_text, rules_name
from goext.sgf._replay import rules_of
from goext.sgf._values import move_table, parse_move, parse_points, point_text


def clean(game: Game) -> None:
    """Put size, komi, result, handicap stones and points into their standard forms. All else stays as it is."""
    tree, width, height = game._tree, game.width, game.height
    komi, winner, setup = game.komi, game.winner, game.setups.get(0)
    tree.nodes[tree.holder("SZ")].pop("SZ", None)
    tree.nodes[0] = {"SZ": [str(width) if width == height else f"{width}:{height}"], **tree.nodes[0]}
    if komi is not None and tree.text("KM") != f"{komi:g}":
        tree.nodes[tree.holder("KM")]["KM"] = [komi_text(komi)]
    if not tree.text("RU").isascii() and rules_of(tree) == (Rules.named(rules_name(game.rules)), None):
        tree.nodes[tree.holder("RU")]["RU"] = [rules_name(game.rules)]
    if winner is not None and not tree.text("RE").startswith(("B+", "W+")):
        node = tree.nodes[tree.holder("RE")]
        node["GC"] = ["\n".join([*node.get("GC", ()), *node["RE"]])]  # the margin is only in these words
        node["RE"] = [f"{winner.name[0]}+"]
    if setup is not None and setup.black and not _lists_stones(game):
        game.root.set_points("AB", setup.black)
    standard = move_table(width, height)
    for node in tree.nodes:
        for name in node.keys() & {"B", "W", "AB", "AW", "AE"}:
            with suppress(ArgumentError):  # a variation's point that is off the board
                if name in "BW":
                    if node[name][1:] or node[name][0] not in standard:
                        node[name] = [point_text(parse_move(name, node[name][0], width, height)[0], height)]
                elif not all(corner in standard for value in node[name] for corner in value.split(":")):
                    node[name] = [point_text(point, height) for point in parse_points(name, node[name], width, height)]


def _lists_stones(game: Game) -> bool:
    """Whether the black stones that the game starts with are written in it, or only counted by HA."""
    for node in map(game._tree.nodes.__getitem__, game._tree.main_line()):
        if "AB" in node or "B" in node or "W" in node:
            return "AB" in node
    return False
