"""Building the compact board of a local problem, and the table keys of its points."""

from libc.string cimport memset

from goext._board cimport Board
from goext._convert cimport as_point
from goext.core.position cimport (
    CELLS, EDGE, EMPTY, NO_POINT, PASS_MOVE, Position, col_of, index_of, row_of, step, stone_key,
)

from goext._errors import LimitError
from goext.core._grid import indices

cdef enum:
    NO_NODE = 255


cdef void join(Graph* graph, int one, int other) noexcept:
    if one != other:
        graph.near[one] |= bit(other)
        graph.near[other] |= bit(one)


cdef int add_node(Graph* graph, int point) except -1:
    if graph.size == MAX_NODES:
        raise LimitError(f"the problem has more than {MAX_NODES} points: pass a smaller region")
    graph.point[graph.size] = point
    graph.size += 1
    return graph.size - 1


cdef void fill_window(Graph* graph, const Position* position, const uint8_t* shown, int node) noexcept:
    cdef int row = row_of(graph.point[node]), col = col_of(graph.point[node]), slot = 0, down, across, r, c
    cdef int row_gap = min(row, position.height - 1 - row), col_gap = min(col, position.width - 1 - col)
    cdef int row_sign = 1 if row == row_gap else -1, col_sign = 1 if col == col_gap else -1
    for down in range(-2, 3):
        for across in range(-2, 3):
            if 0 < down * down + across * across < 8:
                r = row + row_sign * (down if row_gap <= col_gap else across)
                c = col + col_sign * (across if row_gap <= col_gap else down)
                if 0 <= r < position.height and 0 <= c < position.width:
                    graph.window[node][slot] = shown[index_of(r, c)]
                else:
                    graph.window[node][slot] = OFF_BOARD
                slot += 1


cdef int add_points(Graph* graph, State* root, const Position* position, object problem, uint8_t* nodes) except -1:
    cdef int point, node, direction, side, color, merged = -1
    cdef uint8_t shown[CELLS]
    region, core = indices(problem.region), set(indices(problem.core))
    memset(shown, ATTACKER_GROUND, CELLS)
    for point in indices(problem.defender_ground):
        shown[point] = DEFENDER_GROUND
    for point in region:
        if merged >= 0 and point in core:
            node = merged
        else:
            node = add_node(graph, point)
            merged = node if point in core else merged
        nodes[point] = shown[point] = node
        graph.points |= bit(node)
        color = position.color[point]
        if color == EMPTY:
            root.empty |= bit(node)
        else:
            root.stones[color - 1] |= bit(node)
    for point in region:
        for direction in range(4):
            if nodes[point + step(direction)] != NO_NODE:
                join(graph, nodes[point], nodes[point + step(direction)])
    graph.core = bit(merged) if merged >= 0 else 0
    for side in range(2):
        for point in indices(problem.contacts[side]):
            graph.ground[side] |= bit(nodes[point])
    for node in range(graph.size):
        fill_window(graph, position, shown, node)
        for side in range(2):
            graph.keys[side][node] = stone_key(graph.point[node], side + 1) ^ vacant_key(graph.point[node])
    return 0


cdef int add_exterior(Graph* graph, State* root, const Position* position, object problem,
                      const uint8_t* nodes) except -1:
    cdef int number, node, point, count, liberty
    for number, (count, anchors) in enumerate(problem.pools):
        for liberty in range(count):
            node = add_node(graph, POOL_MOVE + number)
            graph.pools |= bit(node)
            root.empty |= bit(node)
            graph.keys[0][node] = graph.keys[1][node] = mix64(0x60000 + number * MAX_NODES + liberty)
            for point in indices(anchors):
                join(graph, node, nodes[point])
    for number, anchors in enumerate(problem.links):
        node = add_node(graph, NO_POINT)
        graph.links |= bit(node)
        graph.keys[0][node] = graph.keys[1][node] = mix64(0x70000 + number)
        for point in indices(anchors):
            join(graph, node, nodes[point])
            root.stones[position.color[point] - 1] |= bit(node)
    return 0


cdef int graph_build(Graph* graph, State* root, object problem) except -1:
    """Lay out a Problem. The caller sets the root's key and threats."""
    cdef Board board = problem.board
    cdef const Position* position = &board.position
    cdef uint8_t nodes[CELLS]
    cdef int point, byte, value, side
    memset(graph, 0, sizeof(Graph))
    memset(root, 0, sizeof(State))
    memset(nodes, NO_NODE, CELLS)
    graph.defender = problem.defender - 1
    graph.attacker = 1 - graph.defender
    graph.suicide = board.allows_suicide
    graph.point[PASS_NODE] = PASS_MOVE
    add_points(graph, root, position, problem, nodes)
    add_exterior(graph, root, position, problem, nodes)
    for byte in range(8):
        for value in range(1, 256):
            graph.spread[byte][value] = (graph.spread[byte][value & (value - 1)]
                                         | graph.near[8 * byte + lowest_bit(value)])
    for side in range(2):
        root.safe[side] = flood(graph, root.stones[side] & graph.ground[side], root.stones[side])
    for point in indices(problem.targets):
        root.targets |= bit(nodes[point])
    if nodes[position.ko] != NO_NODE:
        root.ko = bit(nodes[position.ko])
    root.side, root.last = position.to_play - 1, PASS_NODE
    return 0


def points_key(Board board not None, points, bint passed):
    """The part of a local key that comes from tables: the points with their edges, the ko, the side and the pass."""
    cdef const Position* position = &board.position
    cdef uint64_t key = side_key(position.to_play) ^ (pass_key() if passed else 0)
    cdef int point, direction, color
    for point in {as_point(position, value) for value in points}:
        color = position.color[point]
        key ^= vacant_key(point) if color == EMPTY else stone_key(point, color)
        if point == position.ko:
            key ^= ban_key(point)
        for direction in range(4):
            if position.color[point + step(direction)] == EDGE:
                key ^= mix64(0x40000 + point * 4 + direction)
    return key
