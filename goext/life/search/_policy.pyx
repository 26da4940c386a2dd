"""The network that rates moves. tools/train_ordering.py writes its weights."""

from libc.math cimport M_LOG2E
from libc.stdlib cimport malloc
from libc.string cimport memcpy, memset

from goext.core.platform cimport cpu_has_avx2
from goext.life.search._features cimport (
    FEATURES, MOVE_FEATURES, SCENE_FEATURES, SHADES, Scene, describe_move, describe_scene, has_window, window_feature,
)
from goext.life.search._local cimport MAX_NODES

from pathlib import Path

cdef extern from "_layers.h" nogil:
    """
    static inline float goext_rate(const void*, const void*, const void*, int, int, const uint8_t*, const void*, float*,
                                   int);
    GOEXT_TUNED static float goext_rate_tuned(const void* view, const void* state, const void* chains, int seeker,
                                              int count, const uint8_t* nodes, const void* effects, float* chances) {
        return goext_rate(view, state, chains, seeker, count, nodes, effects, chances, 1);
    }
    """
    enum:
        SECOND "GOEXT_SECOND"
    float rate_tuned "goext_rate_tuned"(const void*, const void*, const void*, int, int, const uint8_t*, const void*,
                                        float*)
    void add_rows "goext_add_rows"(int16_t* layer, const int16_t* start, const int16_t* rows, const uint16_t* chosen,
                                   int count)
    int activate "goext_activate"(int16_t* layer, const int16_t* common, const int16_t* weights, int* totals)
    void multiply "goext_multiply"(float* out, const float* numbers, const float* matrix, int count)
    int second_layer "goext_second_layer"(const int16_t* layer, const int* start, const int16_t* matrix,
                                          const int* weights)
    int second_layer_tuned "goext_second_layer_tuned"(const int16_t*, const int*, const int16_t*, const int*)

cdef enum:
    LOGIT_SCALE = 64 * 256  # the fixed point of a layer, times that of its weights

cdef struct Network:
    int16_t rows[FEATURES][FIRST]  # a move's first layer is the sum of its features' rows
    int16_t mixing[FIRST * SECOND]  # from there to its second layer
    int16_t first_choice[FIRST]  # from both to its logit
    int second_choice[SECOND]
    float pooling[FIRST][SECOND]  # from the sum of all moves' first layers to the position's layer
    float pooled_bias[SECOND]
    float context[SECOND][SECOND]  # from there to every move's second layer,
    float context_bias[SECOND]
    float despair[SECOND]  # to the logit of "no move wins",
    float cost[SECOND]  # and to the logarithm of the nodes that a search will take

cdef bint TUNED = cpu_has_avx2()


cdef const Network* load() except NULL:
    """Read the networks for the defender and the attacker, and keep them for good, each row on whole cache lines."""
    cdef bytes weights = Path(__file__).with_name("_ordering.bin").read_bytes()
    if len(weights) != 2 * sizeof(Network):
        raise ImportError("goext/life/search/_ordering.bin is damaged")
    cdef char* block = <char*>malloc(len(weights) + 64)
    if block == NULL:
        raise MemoryError
    return <Network*>memcpy(block + (0 - <size_t>block) % 64, <const char*>weights, len(weights))


cdef const Network* NETWORKS = load()


cdef void view_build(View* view, const Graph* graph) noexcept nogil:
    cdef uint16_t fixed[WINDOW]
    cdef int node, slot, side, count
    memset(view, 0, sizeof(View))
    view.graph = graph
    for node in range(graph.size):
        count = 0
        for slot in range(WINDOW if has_window(graph, node) else 0):
            if graph.window[node][slot] < MAX_NODES:
                view.nodes[node][slot - count] = graph.window[node][slot]
                view.features[node][slot - count] = slot * SHADES
                view.count[node] += 1
            else:
                fixed[count] = window_feature(graph, NULL, node, slot)
                count += 1
        for side in range(2):
            add_rows(view.fixed[side][node], view.fixed[side][node], NETWORKS[side].rows[0], fixed, count)


cdef inline void pool(const Network* network, const int* totals, int* context, float* despair,
                      float* cost) noexcept nogil:
    cdef float sums[FIRST]
    cdef float pooled[SECOND]
    cdef float spread[SECOND]
    cdef int unit
    for unit in range(FIRST):
        sums[unit] = totals[unit]
    memcpy(pooled, network.pooled_bias, sizeof(pooled))
    multiply(pooled, sums, network.pooling[0], FIRST)
    despair[0] = cost[0] = 0
    for unit in range(SECOND):
        pooled[unit] = max(pooled[unit], <float>0)
    for unit in range(SECOND):
        despair[0] += pooled[unit] * network.despair[unit]
        cost[0] += pooled[unit] * network.cost[unit]
    memcpy(spread, network.context_bias, sizeof(spread))
    multiply(spread, pooled, network.context[0], SECOND)
    for unit in range(SECOND):
        context[unit] = <int>spread[unit]


cdef inline float rate "goext_rate"(const void* view_, const void* state_, const void* chains, int seeker, int count,
                                    const uint8_t* nodes, const void* effects, float* chances,
                                    bint tuned) noexcept nogil:
    cdef const View* view = <const View*>view_
    cdef const Graph* graph = view.graph
    cdef const State* state = <const State*>state_
    cdef const Network* network = &NETWORKS[state.side == graph.attacker]
    cdef Scene scene
    cdef uint16_t features[MAX_MOVES][MOVE_FEATURES + WINDOW]
    cdef int16_t common[FIRST]
    cdef int16_t layers[MAX_MOVES][FIRST]
    cdef int logits[MAX_MOVES]
    cdef int totals[FIRST]
    cdef int context[SECOND]
    cdef int move, node, slot
    cdef float despair, cost, logit, total = 1
    describe_scene(graph, state, <const Chains*>chains, seeker, &scene)
    for move in range(count):
        node = nodes[move]
        describe_move(graph, state, &scene, node, <const Effect*>effects + move, features[move])
        for slot in range(view.count[node]):
            features[move][MOVE_FEATURES + slot] = view.features[node][slot] + scene.shades[view.nodes[node][slot]]
    memset(common, 0, sizeof(common))
    memset(totals, 0, sizeof(totals))
    add_rows(common, common, network.rows[0], scene.features, SCENE_FEATURES)
    for move in range(count):
        add_rows(layers[move], view.fixed[state.side == graph.attacker][nodes[move]], network.rows[0], features[move],
                 MOVE_FEATURES + view.count[nodes[move]])
        logits[move] = activate(layers[move], common, network.first_choice, totals)
    pool(network, totals, context, &despair, &cost)
    for move in range(count):
        if tuned:
            logits[move] += second_layer_tuned(layers[move], context, network.mixing, network.second_choice)
        else:
            logits[move] += second_layer(layers[move], context, network.mixing, network.second_choice)
    for move in range(count):
        logit = (logits[move] * <float>(1.0 / LOGIT_SCALE) - despair) * <float>M_LOG2E
        chances[move] = rough_exp2(min(max(logit, <float>-40), <float>40))
        total += chances[move]
    total = 1 / total
    for move in range(count):
        chances[move] *= total
    return min(max(cost, <float>0), <float>30)


cdef float rate_moves(const View* view, const State* state, const Chains* chains, int seeker, int count,
                      const uint8_t* nodes, const Effect* effects, float* chances) noexcept nogil:
    """Give each move its chance; what is left to 1 is the chance that none wins. Returns the binary log of the cost."""
    if TUNED:
        return rate_tuned(view, state, chains, seeker, count, nodes, effects, chances)
    return rate(view, state, chains, seeker, count, nodes, effects, chances, False)
