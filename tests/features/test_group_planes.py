import numpy as np
import pytest

import goext
from goext import GROUP_PLANES, Board, Boards, GroupReader, Point, Symmetry, feature_planes

# White's three points in a row at the left are critical at B1. The stone at H2 is dead.
BOARD = Board.from_diagram("""
    . X . X . X . X X X
    X X X X X X X X . X
    O O O O X . X O . X
    . . . O X X X X X X
""")


def marked(plane):
    return " ".join(str(Point(int(row), int(col))) for row, col in zip(*plane.nonzero(), strict=True))


def test_the_planes_show_each_groups_fate_and_its_moves():
    planes = dict(zip(GROUP_PLANES, map(marked, feature_planes(BOARD, GROUP_PLANES)[0]), strict=True))
    assert planes == {
        "group_alive": " ".join(map(str, BOARD.stones("black"))),
        "group_dead": "H2",
        "group_critical": "D1 A2 B2 C2 D2",
        "group_seki": "",
        "group_unknown": "",
        "group_attack": "B1",
        "group_defense": "B1",
    }


@pytest.mark.parametrize("symmetry", [Symmetry.IDENTITY, Symmetry.ROTATE_90])
def test_they_mix_with_other_planes_and_turn_with_them(symmetry):
    names, reader = ["group_dead", "white", "group_attack", "own_0"], GroupReader(effort=1)
    plain = np.stack([feature_planes(BOARD, name, group_reader=reader)[:, 0] for name in names], axis=1)
    expected, boards = goext.transform_planes(plain, symmetry), Boards(3, 10, 4)
    boards[2] = BOARD
    assert np.array_equal(feature_planes(iter([BOARD]), names, symmetry=symmetry, group_reader=reader), expected)
    assert np.array_equal(boards.planes(names, [2], symmetry=symmetry, out=np.ones_like(expected)), expected)


def test_every_stone_of_a_game_has_one_verdict():
    game = goext.parse_sgf("(;SZ[7];B[dd];W[cc];B[cd];W[];B[dc];W[aa])")
    planes = feature_planes(game, ["black", "white", *GROUP_PLANES[:5]], group_reader=GroupReader(effort=0))
    assert planes[-1].any() and np.array_equal(planes[:, :2].sum(axis=1), planes[:, 2:].sum(axis=1))


def test_the_reader_must_be_a_group_reader():
    with pytest.raises(TypeError, match="group_reader must be a GroupReader"):
        feature_planes(BOARD, "group_dead", group_reader=goext.Reader())
