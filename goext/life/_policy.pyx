"""The features of a move, and the network that rates it. tools/train_ordering.py writes the weights."""

from libc.math cimport M_LOG2E
from libc.string cimport memcpy, memset

from goext._platform cimport cpu_is_tuned, lowest_bit, popcount
from goext.life._local cimport (
    ATTACKER_GROUND, DEFENDER_GROUND, OFF_BOARD, PASS_NODE, WINDOW, around, bit, several, threats_of,
)

from pathlib import Path

cdef extern from "_layers.h" nogil:
    """
    static inline void goext_rate(const void*, const void*, const void*, int, int, const uint8_t*, const void*, float*);
    GOEXT_TUNED static void goext_rate_tuned(const void* graph, const void* state, const void* chains, int seeker,
                                             int count, const uint8_t* nodes, const void* effects, float* chances) {
        goext_rate(graph, state, chains, seeker, count, nodes, effects, chances);
    }
    """
    void rate_tuned "goext_rate_tuned"(const void*, const void*, const void*, int, int, const uint8_t*, const void*,
                                       float*)
    void add_rows "goext_add_rows"(int16_t* layer, const int16_t* start, const int16_t* rows, const uint16_t* chosen,
                                   int count)
    int activate "goext_activate"(const int16_t* layer, const int16_t* weights, int* totals)
    void pool "goext_pool"(float* pooled, const int* totals, const float* matrix)

cdef enum Shade:
    BEYOND_EDGE = 0
    OUTER_POINT = 1  # empty, and next to the attacker's safe stones
    INNER_POINT = 2
    EYE_POINT = 3  # empty, with no empty neighbour
    SAFE_ATTACKER = 4
    SAFE_DEFENDER = 5
    ATTACKER_CHAIN = 6  # each kind of chain has three shades: one, two and more liberties
    DEFENDER_CHAIN = 9
    TARGET_CHAIN = 12

cdef enum Feature:
    # Where each family starts. The window comes first.
    OWN_SHADE = 320
    LIBERTIES_AND_SIZE = 336  # 6 by 6
    CAPTURES = 372  # 8
    TACTICS = 380  # 16
    FROM_LAST = 396  # 4
    INNER_NEIGHBOURS = 400  # 10
    PASSING = 410  # 2
    NOTHING = 412
    QUESTION = 416  # 18
    INNER_COUNT = 434  # 24
    TARGET_LIBERTIES = 458  # 12
    OUTER_COUNT = 470  # 16
    CHAIN_COUNT = 486  # 16

cdef enum:
    # The fixed points of `rows` and `choice`.
    ROW_SCALE = 64
    CHOICE_SCALE = 256

cdef bint TUNED = cpu_is_tuned()
cdef Network NETWORKS[2]  # for the defender and the attacker; never changed after import


cdef int load() except -1:
    cdef bytes weights = Path(__file__).with_name("_ordering.bin").read_bytes()
    if len(weights) != sizeof(NETWORKS):
        raise ImportError("goext/life/_ordering.bin is damaged")
    memcpy(NETWORKS, <const char*>weights, sizeof(NETWORKS))
    return 0


load()


cdef inline void shade(Scene* scene, Nodes nodes, int value) noexcept nogil:
    while nodes:
        scene.shades[lowest_bit(nodes)] = value
        nodes &= nodes - 1


cdef inline void describe_scene(const Graph* graph, const State* state, const Chains* chains, int seeker,
                                Scene* scene) noexcept nogil:
    cdef Nodes outer = state.empty & (around(graph, state.safe[graph.attacker]) | graph.ground[graph.attacker])
    cdef Nodes inner = state.empty & ~outer, liberties, target_liberties = 0
    cdef int chain, kind, threats = threats_of(state.side, state.threats), node
    for node in range(68):
        scene.shades[node] = SAFE_ATTACKER
    scene.shades[<int>OFF_BOARD] = BEYOND_EDGE
    scene.shades[<int>ATTACKER_GROUND] = SAFE_ATTACKER
    scene.shades[<int>DEFENDER_GROUND] = SAFE_DEFENDER
    shade(scene, outer, OUTER_POINT)
    shade(scene, inner, INNER_POINT)
    shade(scene, inner & ~around(graph, state.empty), EYE_POINT)
    shade(scene, state.safe[graph.defender], SAFE_DEFENDER)
    scene.target = 0
    for chain in range(chains.first[2]):
        liberties = chains.liberties[chain]
        kind = ATTACKER_CHAIN if chain >= chains.first[1] else DEFENDER_CHAIN
        if chains.stones[chain] & state.targets:
            kind = TARGET_CHAIN
            scene.target |= chains.stones[chain]
            target_liberties |= liberties
        shade(scene, chains.stones[chain], kind + several(liberties) + several(liberties & (liberties - 1)))
    scene.by_last[0] = 0 if state.last == PASS_NODE else graph.near[state.last]
    scene.by_last[1] = around(graph, scene.by_last[0])
    scene.by_last[2] = around(graph, scene.by_last[1])
    scene.features[0] = (QUESTION + (threats > 0) + (threats >= 0) + 3 * (seeker == state.side)
                         + 6 * (1 if state.ko else 2 if state.last == PASS_NODE else 0))
    scene.features[1] = INNER_COUNT + min(popcount(inner), 23)
    scene.features[2] = TARGET_LIBERTIES + min(popcount(target_liberties), 11)
    scene.features[3] = OUTER_COUNT + min(popcount(outer), 15)
    scene.features[4] = CHAIN_COUNT + 4 * min(chains.first[1] - 1, 3) + min(chains.first[2] - chains.first[1], 3)


cdef inline void describe_move(const Graph* graph, const State* state, const Scene* scene, int node,
                               const Effect* effect, uint16_t* features) noexcept nogil:
    cdef int slot
    cdef Nodes move
    if node == PASS_NODE or bit(node) & graph.pools:
        for slot in range(MOVE_FEATURES):
            features[slot] = NOTHING
        features[0] = PASSING + (node != PASS_NODE or state.ko != 0)
        return
    move = bit(node)
    for slot in range(WINDOW):
        features[slot] = slot * SHADES + scene.shades[graph.window[node][slot]]
    features += WINDOW
    features[0] = OWN_SHADE + scene.shades[node]
    features[1] = (LIBERTIES_AND_SIZE + 6 * (0 if effect.safe else min(popcount(effect.liberties), 5))
                   + min(popcount(effect.chain) - 1, 5))
    features[2] = CAPTURES + (min(popcount(effect.removed), 7) if effect.removed else 0)
    features[3] = (TACTICS + effect.atari + 2 * (effect.ko != 0) + 4 * (move == state.ko)
                   + 8 * (graph.near[node] & scene.target != 0))
    features[4] = FROM_LAST + (0 if move & scene.by_last[0] else 1 if move & scene.by_last[1]
                               else 2 if move & scene.by_last[2] else 3)
    features[5] = INNER_NEIGHBOURS + min(popcount(effect.liberties & ~graph.ground[graph.attacker]), 9)


cdef inline void rate "goext_rate"(const void* graph_, const void* state_, const void* chains, int seeker, int count,
                                   const uint8_t* nodes, const void* effects, float* chances) noexcept nogil:
    cdef const Graph* graph = <const Graph*>graph_
    cdef const State* state = <const State*>state_
    cdef const Network* network = &NETWORKS[state.side == graph.attacker]
    cdef Scene scene
    cdef uint16_t features[MAX_MOVES][MOVE_FEATURES]
    cdef int16_t common[HIDDEN]
    cdef int16_t layer[HIDDEN]
    cdef int totals[HIDDEN]
    cdef float pooled[POOLED]
    cdef int move, unit
    cdef float despair = 0, total = 1
    describe_scene(graph, state, <const Chains*>chains, seeker, &scene)
    for move in range(count):
        describe_move(graph, state, &scene, nodes[move], <const Effect*>effects + move, features[move])
    memset(layer, 0, sizeof(layer))
    memset(totals, 0, sizeof(totals))
    add_rows(common, layer, network.rows[0], scene.features, SCENE_FEATURES)
    for move in range(count):
        add_rows(layer, common, network.rows[0], features[move], MOVE_FEATURES)
        chances[move] = activate(layer, network.choice, totals) * <float>(1.0 / (ROW_SCALE * CHOICE_SCALE))
    memcpy(pooled, network.pooled_bias, sizeof(pooled))
    pool(pooled, totals, network.pooling[0])
    for unit in range(POOLED):
        despair += max(pooled[unit], <float>0) * network.despair[unit]
    for move in range(count):
        chances[move] = rough_exp2(min(max((chances[move] - despair) * <float>M_LOG2E, <float>-40), <float>40))
        total += chances[move]
    total = 1 / total
    for move in range(count):
        chances[move] *= total


cdef void rate_moves(const Graph* graph, const State* state, const Chains* chains, int seeker, int count,
                     const uint8_t* nodes, const Effect* effects, float* chances) noexcept nogil:
    """Give each move its chance. What is left to 1 is the chance that none wins."""
    if TUNED:
        rate_tuned(graph, state, chains, seeker, count, nodes, effects, chances)
    else:
        rate(graph, state, chains, seeker, count, nodes, effects, chances)


cdef void write_features(const Graph* graph, const State* state, const Chains* chains, int seeker, int node,
                         const Effect* effect, uint16_t* features) noexcept nogil:
    """For training: a move's features, and then those of the scene."""
    cdef Scene scene
    describe_scene(graph, state, chains, seeker, &scene)
    describe_move(graph, state, &scene, node, effect, features)
    memcpy(features + MOVE_FEATURES, scene.features, sizeof(scene.features))
