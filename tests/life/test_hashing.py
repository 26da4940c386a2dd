import pytest
from life_shapes import BULKY_FIVE, RECTANGULAR_SIX, corner, rectangle

from goext import Alive, ArgumentError, Bound, Color, Goal, Ground, Linked, LocalCache, OutsideLiberties, Rules, Solver
from goext.hashing import condition_key, conditions_key, key_parts, local_key, position_key, problem_key

REGION = rectangle("A1", "D3")
RELEASED_KEY = 0x7354D12C6BE2F218  # the Finding.key of the rectangular six in the first release


def test_stones_outside_do_not_matter():
    board, other = corner(BULKY_FIVE), corner(BULKY_FIVE, size=19)
    other.setup(black=["F3", "G3"], white=["K10"])
    assert position_key(board) == board.hash != position_key(other)
    assert local_key(board, REGION) == local_key(other, [*REGION, "A1"])
    assert Solver().search(board, "kill", "D1", REGION).key == Solver().search(other, "kill", "A3", REGION).key


def test_any_stone_names_a_chain():
    board = corner(BULKY_FIVE)
    assert len({problem_key(board, Goal.KILL, stone) for stone in board.string("D1").stones}) == 1
    assert condition_key(board, Alive("A4")) == condition_key(board, Alive("D3"))
    assert conditions_key(board, [Alive("A4"), Alive("B4")]) == condition_key(board, Alive("A4"))


def test_different_problems_differ():
    board, stone, passed, rules = (corner(BULKY_FIVE, "white" if n == 2 else "black") for n in range(4))
    stone.setup(black=["B1"])
    passed.play("pass")
    rules.rules = Rules(suicide=True)
    narrow = corner("\n".join(row[:7] for row in BULKY_FIVE.splitlines()[2:]), size=4)
    keys = [local_key(each, REGION) for each in (board, stone, passed, rules, narrow, corner(BULKY_FIVE, "white"))]
    keys += [local_key(board, REGION[1:]), *(problem_key(board, goal, at) for goal in Goal for at in ("D1", "A4"))]
    conditions = Alive("A4"), Linked(["A4", "D1"]), Ground("F1", "black"), Ground("F1", "white")
    conditions += OutsideLiberties("D1", 1), OutsideLiberties("D1", 2), OutsideLiberties(["D1", "A4"], 1)
    keys += [condition_key(board, condition) for condition in conditions]
    assert len(set(keys)) == len(keys)


def test_keys_never_change():
    board = corner(BULKY_FIVE)
    keys = local_key(board, REGION), problem_key(board, "kill", "D1"), condition_key(board, OutsideLiberties("D1", 2))
    assert keys == (0x1D8A43C43168E260, 0x18397624059129AA, 0xCBF54051DC24F315)


def test_the_cache_stores_searches_and_purges():
    cache, bounds = LocalCache(4096), (Bound(Color.WHITE, 9), Bound(Color.BLACK, 4))
    cache.store(7, *bounds)
    cache.store(8, Bound(Color.BLACK, 5), threats=1)
    assert cache.search(7) == bounds and cache.search(7).winner is None
    assert cache.search(8) is None and cache.search(8, threats=2).winner is Color.BLACK
    assert (cache.purge(7), cache.search(7), cache.purge(), len(cache)) == (1, None, 1, 0)
    with pytest.raises(ArgumentError):
        cache.store(7, *reversed(bounds))
    for key in range(1000):
        cache.store(key * 0x9E3779B97F4A7C15 % 2**64, Bound(Color.BLACK, 1))
    assert cache.bytes_used <= 4096 and 100 < len(cache) < 200


@pytest.mark.parametrize("goal", Goal)
@pytest.mark.parametrize(("region", "conditions"), [(None, []), (REGION, []), (REGION, [OutsideLiberties("D1", 2)])])
def test_a_bound_stored_under_the_key_answers_a_search_at_no_cost(goal, region, conditions):
    solver, question = Solver(), (corner(BULKY_FIVE), goal, "D1", region, conditions)
    key, found = solver.key(*question), Solver().search(*question)
    assert key == found.key and found.winner is Color.BLACK and found.nodes and not len(solver.cache)
    solver.cache.store(key, upper=Bound(Color.WHITE, 7))
    assert solver.search(*question) == (Color.WHITE, None, 7, 0, key)


def test_the_parts_of_the_solvers_key():
    board, region = corner(RECTANGULAR_SIX), rectangle("A1", "D3")
    parts = key_parts(board, "kill", "D1", region)
    assert parts[:2] == (local_key(board, region), problem_key(board, "kill", "D1"))
    assert Solver().key(board, "kill", "D1", region) == parts.local ^ parts.problem ^ parts.exterior == RELEASED_KEY
    assert key_parts(board, "kill", "D1", region, [OutsideLiberties("D1", 1)]).exterior != parts.exterior
