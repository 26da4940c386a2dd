"""Reading the main line of a solved question out of the cache."""

from libc.stdint cimport uint8_t

from goext._position cimport PASS_MOVE
from goext.life._engine cimport OPEN, Engine, judge, list_moves, play
from goext.life._local cimport PASS_NODE, Chains, Effect, Nodes, State, bit, fill_cut_off
from goext.life._policy cimport MAX_MOVES, rate_moves, rough_log2
from goext.life._search cimport Search
from goext.life._table cimport BOUNDS, Entry, table_find

cdef enum:
    LONGEST = 60


cdef int strongest_reply(Engine* engine, const State* state, const Chains* chains, int count, const uint8_t* nodes,
                         const Effect* effects) noexcept:
    """The loser's move that looks best and took most work to refute."""
    cdef float chances[MAX_MOVES]
    cdef float score, best_score = -1000
    cdef int index, best = -1
    cdef State after
    cdef const Entry* entry
    rate_moves(&engine.graph, state, chains, engine.seeker, count, nodes, effects, chances)
    for index in range(count):
        play(engine, state, nodes[index], &effects[index], &after)
        entry = table_find(engine.table, after.key, after.threats)
        if entry != NULL and entry.kind >= BOUNDS and (nodes[index] != PASS_NODE or state.ko):
            score = min(entry.move >> 10, 30) + 0.5 * rough_log2(chances[index])
            if score > best_score:
                best, best_score = index, score
    return best


def main_line(Search search not None, claim, line=()):
    """The moves that follow `line`, each (move, whether it spends a ko threat), to a lemma, a pass or a repetition."""
    cdef Engine* engine = search.engine
    cdef uint8_t nodes[MAX_MOVES]
    cdef Effect effects[MAX_MOVES]
    cdef Chains chains
    cdef Nodes zone
    cdef State state, before
    cdef const Entry* entry
    cdef int winner = engine.graph.attacker if claim.attacker_wins else engine.graph.defender, count, index
    search.reach(claim.goal, claim.threats, line, &state)
    moves, seen = [], set()
    while state.targets and len(moves) < LONGEST:
        fill_cut_off(&engine.graph, &state)
        if state.key in seen or judge(engine, &state, &chains, &zone) != OPEN:
            break
        seen.add(state.key)
        count = list_moves(engine, &state, &chains, False, nodes, effects)
        if state.side != winner:
            index = strongest_reply(engine, &state, &chains, count, nodes, effects)
        else:
            entry = table_find(engine.table, state.key, state.threats)
            index = count - 1 if entry != NULL and entry.kind >= BOUNDS else -1
            while index >= 0 and engine.graph.point[nodes[index]] != entry.move & 1023:
                index -= 1
        if index < 0 or (nodes[index] == PASS_NODE and not state.ko):
            break
        moves.append((engine.graph.point[nodes[index]], nodes[index] != PASS_NODE and bit(nodes[index]) == state.ko))
        before = state
        play(engine, &before, nodes[index], &effects[index], &state)
    while moves and moves[len(moves) - 1][0] == PASS_MOVE:
        moves.pop()
    return moves
