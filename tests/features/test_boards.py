"""Boards against Board, move by move, and against OpenSpiel."""

import copy
import pickle
import random
import signal
import threading

import numpy as np
import pytest

import goext
from goext import ALPHAZERO_PLANES, DEFAULT_PLANES, PASS, Board, Boards, Color, Point, Rules, Scoring, Symmetry

EVERY_RULE = [Rules(ko, suicide) for ko in goext.KoRule for suicide in (False, True)] + [Rules.named("japanese")]


def random_actions(mask, rng):
    weights = rng.random(mask.shape) * mask
    weights[:, -1] *= 0.3
    return weights.argmax(axis=1)


def played(count, width, height=None, moves=30, **options):
    boards, rng = Boards(count, width, height, **options), np.random.default_rng(count)
    for _ in range(moves):
        boards.play(random_actions(boards.legal_mask(), rng))
    return boards


def is_over(board, move_limit):
    moves = [move for _, move in board.moves]
    return len(moves) >= move_limit or moves[-2:] == [PASS, PASS]


def assert_same(boards, models):
    size = boards.width, boards.height
    over = [is_over(model, boards.move_limit) for model in models]
    assert boards.finished.tolist() == over
    legal = [[PASS] if ended else [*model.legal_moves(), PASS] for model, ended in zip(models, over, strict=True)]
    assert [[goext.index_to_move(each, *size) for each in row.nonzero()[0]] for row in boards.legal_mask()] == legal
    count = Board.area_score if boards.rules.scoring is Scoring.AREA else Board.territory_score
    assert boards.scores().tolist() == [count(model, boards.komi) for model in models]
    assert boards.hashes.tolist() == [model.hash for model in models]
    assert boards.to_play.tolist() == [1 if model.to_play is Color.BLACK else -1 for model in models]
    assert boards.move_numbers.tolist() == [len(model.moves) for model in models]


def step_both(boards, models, rng):
    actions, finished = random_actions(boards.legal_mask(), rng), boards.finished
    boards.play(actions)
    for model, action, ended in zip(models, actions, finished, strict=True):
        if not ended:
            model.play(goext.index_to_move(action, boards.width, boards.height))


@pytest.mark.parametrize("rules", EVERY_RULE, ids=repr)
@pytest.mark.parametrize(("width", "height"), [(1, 1), (2, 2), (4, 1), (3, 3), (5, 4)])
def test_games_follow_board_through_resets_copies_and_setups(width, height, rules):
    boards, rng = Boards(6, width, height, rules=rules, komi=0.5, move_limit=90), np.random.default_rng(width)
    models = [Board(width, height, rules=rules) for _ in boards]
    for turn in range(120):
        step_both(boards, models, rng)
        assert_same(boards, models)
        if turn % 3 == 0:
            for game in boards.finished.nonzero()[0]:
                models[game] = Board(width, height, rules=rules)
            boards.reset(boards.finished)
        if turn % 7 == 0:
            sources, targets = rng.integers(6, size=3), rng.permutation(6)[:3]
            boards.copy_games(sources, targets)
            for target, model in zip(targets, [models[source].copy() for source in sources], strict=True):
                models[target] = model
        if turn % 10 == 0:
            if models[0].moves[-1:] and models[0].moves[-1][1] is not PASS:
                models[0].setup(empty=models[0].stones()[:1], to_play=rng.choice(["black", "white"]))
            boards[0], boards[1] = models[0], models[1]
    assert [(board, board.moves) for board in boards] == [(model, model.moves) for model in models]


@pytest.mark.parametrize(("width", "height", "rules"), [(9, 9, "chinese"), (25, 25, "tromp-taylor"), (13, 6, "aga")])
def test_large_boards_and_their_planes_follow_board(width, height, rules):
    boards, rng = Boards(2, width, height, rules=rules), np.random.default_rng(1)
    models, names = [Board(width, height, rules=rules) for _ in boards], DEFAULT_PLANES + ALPHAZERO_PLANES[:16]
    for turn in range(boards.move_limit):
        step_both(boards, models, rng)
        if turn % (width * height // 12) == 0:
            assert_same(boards, models)
            assert np.array_equal(boards.planes(names), goext.feature_planes(models, names))
            boards[1] = models[1]
            assert np.array_equal(boards.planes(names, [1]), goext.feature_planes(models[1], names))
    assert boards.finished.all()


def test_the_alphazero_planes_are_the_last_eight_positions():
    start = Board.from_diagram(". X O .\nX O . O\n. X O .", rules="tromp-taylor")
    boards, rng, seen = Boards(1, 4, 3, rules="tromp-taylor"), np.random.default_rng(2), [start.to_array()]
    boards[0] = start
    while not boards.finished[0]:
        boards.play(random_actions(boards.legal_mask(), rng))
        seen.append(boards[0].to_array())
        sign = boards.to_play[0]
        past = (seen[::-1] + [0 * seen[0]] * 8)[:8]
        expected = [stones == color for stones in past for color in (sign, -sign)] + [np.full((3, 4), sign == 1)]
        assert np.array_equal(boards.planes(ALPHAZERO_PLANES)[0], expected)
        assert np.array_equal(goext.feature_planes(boards[0], ALPHAZERO_PLANES)[0], expected)
    assert len(seen) > 10


@pytest.mark.parametrize("size", [5, 9])
def test_games_follow_openspiel(size):
    """OpenSpiel knows simple ko, and calls a repeated position a draw."""
    pyspiel = pytest.importorskip("pyspiel")
    game, rng = pyspiel.load_game("go", {"board_size": size, "komi": 7.5}), np.random.default_rng(size)
    boards, states = Boards(16, size), [game.new_initial_state() for _ in range(16)]
    while not all(state.is_terminal() for state in states):
        mask, actions = boards.legal_mask(), random_actions(boards.legal_mask(), rng)
        for state, legal, action in zip(states, mask, actions, strict=True):
            if not state.is_terminal():
                assert legal.nonzero()[0].tolist() == state.legal_actions()
                state.apply_action(action)
        boards.play(actions)
    decided = [number for number, state in enumerate(states) if state.returns()[0]]
    assert len(decided) >= 4 and boards.finished[decided].all()
    assert np.sign(boards.scores(decided)).tolist() == [states[number].returns()[0] for number in decided]


@pytest.mark.parametrize("symmetry", Symmetry)
def test_a_symmetry_turns_planes_masks_and_actions_alike(symmetry):
    boards, names = played(4, 5, 3, moves=12), DEFAULT_PLANES + ALPHAZERO_PLANES[:16]
    assert np.array_equal(
        boards.planes(names, symmetry=symmetry), goext.transform_planes(boards.planes(names), symmetry)
    )
    mask, goes_to = boards.legal_mask(symmetry=symmetry), goext.transform_moves(range(16), symmetry, 5, 3)
    assert np.array_equal(mask[:, goes_to], boards.legal_mask())
    twin, actions = copy.copy(boards), random_actions(boards.legal_mask(), np.random.default_rng(0))
    boards.play(goes_to[actions], symmetry=symmetry)
    twin.play(actions)
    assert list(boards) == list(twin)


def test_each_game_may_have_its_own_symmetry():
    boards = played(8, 5, moves=12)
    one_by_one = [boards.planes(ALPHAZERO_PLANES, [each.value], symmetry=each)[0] for each in Symmetry]
    assert np.array_equal(boards.planes(ALPHAZERO_PLANES, symmetry=list(Symmetry)), one_by_one)
    boards.reset()
    boards.play([1] * 8, symmetry=np.arange(8))
    assert [each.apply(board.stones()[0], 5) for each, board in zip(Symmetry, boards, strict=True)] == [Point(0, 1)] * 8


def test_an_illegal_action_names_its_game_and_changes_none():
    boards = Boards(3, 2, 1, rules="chinese")
    boards.play([0, 0, 0])
    boards.play([1, 1, 2])
    before = list(boards)
    with pytest.raises(goext.IllegalMoveError, match="game 1, action 0: black cannot play A1") as caught:
        boards.play([2, 0, 2])
    assert caught.value.reason == "ko"
    with pytest.raises(goext.IllegalMoveError, match=r"game 2, action 1: .* A1: the point is occupied"):
        boards.play([2, 1], [0, 2], symmetry=Symmetry.ROTATE_180)
    for action in (3, -1, 2**32 + 2):
        with pytest.raises(goext.ArgumentError, match=f"game 2: actions run from 0 to 2, not {action}"):
            boards.play([2, 2, action])
    assert list(boards) == before and boards.move_numbers.tolist() == [2, 2, 2]


@pytest.mark.parametrize("faulty", [[4500], [100, 4500]])
def test_threads_name_the_first_illegal_action(faulty):
    boards, actions = Boards(5000, 2, threads=2), np.ones(5000, int)
    boards.play(actions * 0)
    actions[faulty] = 0
    with pytest.raises(goext.IllegalMoveError, match=f"game {faulty[0]}, action 0"):
        boards.play(actions)
    assert (boards.move_numbers == 1).all()


def test_a_finished_game_stays_as_it_is():
    boards = Boards(2, 3)
    for actions in ([9, 9], [9, 4], [-1, 0]):
        boards.play(actions)
    assert (boards.finished.tolist(), boards.move_numbers.tolist()) == ([True, False], [2, 3])


def test_a_setup_lets_a_finished_game_go_on():
    boards = played(1, 1)
    board = boards[0]
    board.setup()
    boards[0] = board
    assert boards.finished[0]  # by the move limit
    boards = Boards(1, 1, move_limit=9)
    boards[0] = board
    assert not boards.finished[0]


def test_threads_give_the_same_games():
    one, three = (played(900, 5, moves=20, rules="aga", threads=threads) for threads in (1, 3))
    assert np.array_equal(one.hashes, three.hashes)
    assert np.array_equal(one.planes(ALPHAZERO_PLANES), three.planes(ALPHAZERO_PLANES))
    assert np.array_equal(one.planes(goext.PLANES, range(9)), three.planes(goext.PLANES, range(9)))


@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c_stops_the_reading_of_planes(threads):
    boards = played(2, 19, moves=200, threads=threads)
    timer = threading.Timer(0.05, signal.raise_signal, (signal.SIGINT,))
    with pytest.raises(KeyboardInterrupt):
        timer.start()
        while True:
            boards.planes("dead", [0, 1] * 20_000)
    assert boards.planes("dead", [0]).shape == (1, 1, 19, 19)


def test_arrays_are_filled_in_place_and_can_be_shared_without_a_copy():
    boards, out, mask = played(3, 5), np.full((3, 17, 5, 5), 9, np.uint8), np.ones((3, 26), bool)
    assert boards.planes(ALPHAZERO_PLANES, out=out) is out and boards.legal_mask(out=mask) is mask
    assert np.array_equal(out, boards.planes(ALPHAZERO_PLANES)) and np.array_equal(mask, boards.legal_mask())
    for array in (boards.planes(), boards.legal_mask(), boards.scores(), boards.finished, boards.to_play):
        assert array.flags.c_contiguous and array.flags.writeable and array.ctypes.data % 64 == 0


def test_a_pickle_keeps_the_games_and_their_history():
    boards = played(5, 3, moves=14, rules="tromp-taylor", komi=2, move_limit=50)
    again = pickle.loads(pickle.dumps(boards))
    assert repr(again) == repr(boards) == repr(eval(repr(boards), vars(goext)))
    assert_same(again, list(boards))


@pytest.mark.parametrize("make", [lambda: played(2, 3, moves=8), lambda: played(1, 4)[0]], ids=["Boards", "Board"])
def test_a_damaged_state_gives_an_exception_or_a_sound_object(make):
    rng, values = (
        random.Random(0),
        [None, (), [], 0, -1, 2**70, "", "A1", "Z9", Point(0, 0), Point(9, 9), PASS, Board(2)],
    )

    def spoiled(part):
        if not isinstance(part, tuple | list) or not part or isinstance(part, Point) or rng.random() < 0.1:
            return rng.choice(values)
        place = rng.randrange(len(part))
        return [*part[:place], spoiled(part[place]), *part[place + 1 :]]

    maker, arguments, state = make().__reduce_ex__(4)[:3]
    refused = 0
    for _ in range(300):
        subject = maker(*arguments)
        try:
            subject.__setstate__(spoiled(state))
        except (goext.GoError, TypeError, ValueError, AttributeError, LookupError):
            refused += 1
            continue
        for board in subject if isinstance(subject, Boards) else [subject]:
            board._check()
    assert refused > 150


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda boards: boards.play([0]), goext.ArgumentError, "1 actions for 2 games"),
        (lambda boards: boards.play([0.0, 1.0]), TypeError, "actions must be integers"),
        (lambda boards: boards.play([0, 1], [1, 1]), goext.ArgumentError, "game 1 twice"),
        (lambda boards: boards.reset([2]), goext.ArgumentError, "from 0 to 1"),
        (lambda boards: boards.reset([-1]), goext.ArgumentError, "from 0 to 1"),
        (lambda boards: boards.reset([True]), goext.ArgumentError, "mask of 1 games"),
        (lambda boards: boards.copy_games([0, 1], [1]), goext.ArgumentError, "2 sources for 1 targets"),
        (lambda boards: boards.legal_mask(symmetry=[0, 4]), goext.ArgumentError, "keep the shape"),
        (lambda boards: boards.legal_mask(out=np.zeros((2, 6), bool)), goext.ArgumentError, "shape"),
        (lambda boards: boards.legal_mask(out=np.zeros((2, 7))), TypeError, "float64"),
        (lambda boards: boards.legal_mask(out=np.zeros((7, 2), bool).T), goext.ArgumentError, "contiguous"),
        (lambda boards: boards.__setitem__(0, Board(3)), goext.ArgumentError, "3x3, not 3x2"),
        (lambda boards: boards[2], IndexError, "from 0 to 1"),
    ],
)
def test_bad_arguments(call, error, words):
    with pytest.raises(error, match=words):
        call(Boards(2, 3, 2))


def test_flat_indices():
    moves = [*Board(4, 3).points(), PASS]
    assert [goext.move_to_index(move, 4, 3) for move in moves] == list(range(13))
    assert [goext.index_to_move(index, 4, 3) for index in np.arange(13)] == moves
    assert goext.move_to_index("d4", 19) == 60
