"""Reading out the main line of a solved question."""

from goext.core.position cimport PASS_MOVE
from goext.life.search._engine cimport OPEN, Engine, Frame, Value, judge, play, unfold
from goext.life.search._local cimport MAX_MOVES, PASS_NODE, Chains, Nodes, State, bit, fill_cut_off
from goext.life.search._policy cimport rate_moves, rough_log2
from goext.life.search._search cimport Search, raise_pending

cdef enum:
    LONGEST = 60


cdef int strongest_reply(const Engine* engine, const Frame* frame) noexcept:
    """The loser's move that looks best and holds out longest."""
    cdef float chances[MAX_MOVES]
    cdef float score, best_score = -1000
    cdef int index, best = -1
    rate_moves(&engine.view, &frame.state, &frame.chains, engine.seeker, frame.count, frame.nodes, frame.effects,
               chances)
    for index in range(frame.count):
        if frame.values[index].winner != OPEN and (frame.nodes[index] != PASS_NODE or frame.state.ko):
            score = rough_log2(chances[index]) + 3 * rough_log2(frame.values[index].plies + 1)
            if score > best_score:
                best, best_score = index, score
    return best


def main_line(Search search not None, claim, line, unsigned int node_limit):
    """The moves that follow `line`, each (move, whether it spends a ko threat), to a lemma, a pass or a repetition.

    What a precedent or a siege stood for has to be searched, and the line ends early if that takes too many nodes.
    """
    cdef Engine* engine = search.engine
    cdef const Frame* frame = &engine.frames[0]
    cdef Chains chains
    cdef Nodes zone
    cdef State state
    cdef Value value
    cdef int winner = engine.graph.attacker if claim.attacker_wins else engine.graph.defender, index, node
    search.reach(claim.goal, claim.threats, line, &state)
    engine.node_limit = engine.nodes + node_limit
    moves, seen = [], set()
    while state.targets and len(moves) < LONGEST:
        fill_cut_off(&engine.graph, &state)
        if state.key in seen or judge(engine, &state, &chains, &zone) != OPEN:
            break
        seen.add(state.key)
        search.cache.busy = True
        with nogil:
            value = unfold(engine, &state)
        search.cache.busy = False
        if engine.interrupted:
            raise_pending()
        if state.side != winner:
            index = strongest_reply(engine, frame)
        else:
            index = frame.count - 1 if value.winner == winner else -1
            while index >= 0 and engine.graph.point[frame.nodes[index]] != value.move:
                index -= 1
        if index < 0 or (frame.nodes[index] == PASS_NODE and not state.ko):
            break
        node = frame.nodes[index]
        moves.append((engine.graph.point[node], node != PASS_NODE and bit(node) == state.ko))
        play(engine, &frame.state, node, &frame.effects[index], &state)
    while moves and moves[len(moves) - 1][0] == PASS_MOVE:
        moves.pop()
    return moves
