"""Best-first search in the graph: depth-first proof numbers, for a win by one player.

The search only chooses what to expand. Results come up from the leaves, or from the fixed point in `_results`, so
nothing here can make one wrong.

A move that repeats a node on the path counts against the player who must win. A node that fails for that reason is
HELD, and is let go again if the node that it counted on leaves the path without failing too. So when the first node
is HELD, the held nodes are closed under the aim's moves, and the fixed point will bar that player.
"""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport INT64_MAX, uint64_t
from libc.stdlib cimport calloc, free

from goext.core.budget cimport Budget, budget_init, budget_raise, budget_spend, budget_start
from goext.graph._expand cimport Opened, expand, find_node, link_move, open_node, play_moves
from goext.graph._parameters cimport Parameters, parameters
from goext.graph._records cimport (
    AIM, ASSUMED, BLACK, HELD, NO_ID, ON_PATH, UNKNOWN, WHITE, Record, is_normal, no_win_flag, player_of, result_of,
)
from goext.graph._results cimport Queue, UpWalk, next_up, queue_pop, queue_push, start_queue, start_up
from goext.graph._rules cimport Rules, Sketch
from goext.graph._store cimport Store, child_at, listed_node, node_count, prefetch_node

cdef enum:
    MAX_DEPTH = 1 << 17
    MAX_OPTIONS = 1 << 21  # moves of all the nodes on the path

cdef Parameters FITTED = parameters()


cdef struct Numbers:
    float proof
    float disproof


cdef struct Option:
    Record* child  # or NULL while the move is not expanded
    Numbers guess  # for a child that has none of its own


cdef struct Visit:
    Opened opened
    Option* options
    Numbers limit  # go back up once either is reached
    uint64_t links  # in the graph on entry. No node is left before it has gained one, or a cycle could go on for ever.


cdef inline float finite(float number) noexcept nogil:
    """A number that claims neither a proof nor a refutation, whatever a file held."""
    return min(number, <float>1e30) if number > 1e-12 else 1e-12


@cython.final
cdef class Search:
    cdef Store store
    cdef Rules rules
    cdef int aim
    cdef Visit* path
    cdef Option* options
    cdef int depth
    cdef uint64_t sketched  # the node whose children the rules hold

    def __cinit__(self, Store store not None, Rules rules not None, uint64_t id, int aim):
        cdef Opened start
        self.store, self.rules, self.aim = store, rules, WHITE if aim == WHITE else BLACK
        self.path = <Visit*>calloc(MAX_DEPTH, sizeof(Visit))
        self.options = <Option*>calloc(MAX_OPTIONS, sizeof(Option))
        if self.path == NULL or self.options == NULL:
            raise MemoryError
        open_node(store, id, &start)
        self.enter(&start, self.options, Numbers(INFINITY, INFINITY))

    def __dealloc__(self):
        free(self.path)
        free(self.options)

    cdef inline bint has_numbers(self, const Record* node) noexcept nogil:
        return node.marks & AIM == 2 * self.aim

    cdef inline bint holds(self, Record* node) noexcept nogil:
        """Whether the aim fails there, for good or for now."""
        if node.flags & no_win_flag(self.aim):
            return True
        if result_of(node) != UNKNOWN:
            return result_of(node) != self.aim
        if node.marks & ON_PATH:
            node.marks |= ASSUMED
            return True
        return node.marks & (AIM | HELD) == 2 * self.aim | HELD

    cdef inline Numbers numbers(self, const Option* option) noexcept nogil:
        cdef Record* child = option.child
        if child == NULL:
            return option.guess
        if result_of(child) == self.aim:
            return Numbers(0, INFINITY)
        if self.holds(child):
            return Numbers(INFINITY, 0)
        if self.has_numbers(child):
            return Numbers(finite(child.proof), finite(child.disproof))
        return Numbers(finite(option.guess.proof), finite(option.guess.disproof))

    cdef int enter(self, const Opened* opened, Option* options, Numbers limit) except -1 nogil:
        """Put a node on the path, and weigh its moves. Those that lead to a node of the graph are linked."""
        cdef Visit* visit = &self.path[self.depth]
        cdef Option* option
        cdef Sketch* sketch
        cdef uint64_t id
        cdef int move, transformation
        visit.opened, visit.options, visit.limit = opened[0], options, limit
        for move in range(opened.moves):
            prefetch_node(self.store, opened.slots[move])
        self.sketch_children(visit)
        for move in range(opened.moves):
            option, sketch, id = &options[move], &self.rules.children[move], opened.slots[move]
            option.child, option.guess = NULL, Numbers(1, 1)
            if result_of(opened.node) != UNKNOWN:
                continue
            if id == NO_ID:
                id = find_node(self.store, self.rules, sketch, &transformation)
                if id != NO_ID:
                    link_move(self.store, opened, move, id, transformation)
            if id != NO_ID:
                option.child = child_at(self.store, &id)
                if result_of(option.child) != UNKNOWN or self.has_numbers(option.child):
                    continue
            self.rules.estimate(sketch, self.aim)
            if sketch.static_result == UNKNOWN:
                option.guess = Numbers(finite(sketch.proof), finite(sketch.disproof))
            else:
                option.guess = Numbers(0, INFINITY) if sketch.static_result == self.aim else Numbers(INFINITY, 0)
                if id == NO_ID and sketch.static_result == player_of(opened.node):
                    self.make_child(visit, move)
        visit.links = self.store.links
        opened.node.marks = opened.node.marks & ~HELD | ON_PATH
        self.depth += 1
        return 0

    cdef inline int sketch_children(self, const Visit* visit) except -1 nogil:
        if self.sketched != visit.opened.id:
            self.sketched = NO_ID
            play_moves(self.store, self.rules, &visit.opened)
            self.sketched = visit.opened.id
        return 0

    cdef int make_child(self, Visit* visit, int move) except -1 nogil:
        self.sketch_children(visit)
        cdef uint64_t id = expand(self.store, self.rules, &visit.opened, move, &self.rules.children[move], True)
        visit.options[move].child = child_at(self.store, &id)
        return 0

    cdef int leave(self, Numbers numbers) except -1 nogil:
        cdef Record* node = self.path[self.depth - 1].opened.node
        cdef bint assumed = node.marks & ASSUMED
        self.depth -= 1
        node.marks = node.marks & ~(ON_PATH | ASSUMED | AIM) | 2 * self.aim
        if numbers.proof == INFINITY and result_of(node) == UNKNOWN:
            node.marks |= HELD
            return 0
        node.proof, node.disproof = numbers.proof, numbers.disproof
        if assumed and not node.flags & no_win_flag(self.aim):
            self.let_go(node, self.path[self.depth].opened.id)
        return 0

    cdef int let_go(self, Record* node, uint64_t id) except -1 nogil:
        """Take HELD from every node that rested on this one."""
        cdef Queue queue
        cdef UpWalk walk
        cdef Record* parent
        cdef bint needs_repair = self.store.needs_repair
        self.store.needs_repair = True
        start_queue(&queue)
        queue_push(&queue, node, id)
        while queue.first != NO_ID:
            node = queue_pop(self.store, &queue)
            start_up(&walk, node)
            while (parent := next_up(self.store, &walk)) != NULL:
                if parent.marks & (AIM | HELD) != 2 * self.aim | HELD or parent.flags & no_win_flag(self.aim):
                    continue
                if result_of(parent) != UNKNOWN or player_of(parent) == self.aim or not self.has_refuge(walk.id):
                    parent.marks &= ~HELD
                    parent.proof, parent.disproof = node.proof, node.disproof
                    queue_push(&queue, parent, walk.id)
        self.store.needs_repair = needs_repair
        return 0

    cdef int has_refuge(self, uint64_t id) except -1 nogil:
        cdef Opened opened
        cdef int move
        open_node(self.store, id, &opened)
        for move in range(opened.moves):
            id = opened.slots[move]
            if id != NO_ID and self.holds(child_at(self.store, &id)):
                return True
        return False

    cdef int step(self) except -1 nogil:
        """Go down one move, or back up one. Give 1 if the path is too long to go on."""
        cdef Visit* visit = &self.path[self.depth - 1]
        cdef Record* node = visit.opened.node
        cdef bint attacks = player_of(node) == self.aim
        cdef Numbers numbers, limit
        cdef Opened child
        cdef uint64_t id
        cdef int move, best = -1
        # In the mover's terms: the work to succeed by the best move and by the next best, and to fail by all.
        cdef float least = INFINITY, second = INFINITY, total = 0, share = 0, largest = 0, success, failure
        if result_of(node) != UNKNOWN or node.flags & no_win_flag(self.aim):
            return self.leave(Numbers(1, 1))
        for move in range(visit.opened.moves):
            numbers = self.numbers(&visit.options[move])
            success, failure = (numbers.proof, numbers.disproof) if attacks else (numbers.disproof, numbers.proof)
            total += failure
            largest = max(largest, failure)
            if success < least:
                best, second, least, share = move, least, success, failure
            elif success < second:
                second = success
        if least == 0 or best < 0:
            if self.link_leaves(visit, best):
                return 0
            if attacks != (best < 0):
                self.store.fail(visit.opened.id, "a result was not passed up")
            return self.leave(Numbers(INFINITY, 0))
        failure = largest + FITTED.overlap * (total - largest)
        numbers = Numbers(least, failure) if attacks else Numbers(failure, least)
        if self.store.links != visit.links and (
                numbers.proof >= visit.limit.proof or numbers.disproof >= visit.limit.disproof):
            return self.leave(numbers)

        if visit.options[best].child == NULL:
            if visit.opened.slots[best] == NO_ID:
                self.make_child(visit, best)
            id = visit.opened.slots[best]
            visit.options[best].child = child_at(self.store, &id)
            if self.has_numbers(visit.options[best].child):  # it has been met on another line since
                return 0
        id = visit.opened.slots[best]
        child_at(self.store, &id)
        open_node(self.store, id, &child)
        if child.node.marks & ON_PATH:
            return 0
        if self.depth == MAX_DEPTH or visit.options - self.options + visit.opened.moves + child.moves > MAX_OPTIONS:
            return 1
        success = min(visit.limit.proof if attacks else visit.limit.disproof, second * FITTED.patience)
        failure = (visit.limit.disproof if attacks else visit.limit.proof) - failure + share
        limit = Numbers(success, failure) if attacks else Numbers(failure, success)
        return self.enter(&child, visit.options + visit.opened.moves, limit)

    cdef int link_leaves(self, Visit* visit, int only) except -1 nogil:
        """Expand the moves whose static results settle a node: the one that succeeds, or all. Say if any were."""
        cdef bint played = False
        cdef int move
        for move in range(visit.opened.moves):
            if visit.options[move].child == NULL and (only < 0 or move == only):
                played = True
                self.make_child(visit, move)
        return played

    def run(self, double deadline, uint64_t most_nodes):
        """Search on. Give False once this search can do no more."""
        cdef bint stuck = False
        cdef Budget budget
        budget_init(&budget, self.rules.batch, NULL)
        budget_start(&budget, INT64_MAX, deadline)
        self.sketched = NO_ID
        with nogil:
            while self.depth and not stuck and self.store.normal_nodes < most_nodes:
                stuck = self.step()
                if result_of(self.path[0].opened.node) != UNKNOWN or budget_spend(&budget):
                    break
        budget_raise(&budget)
        return self.depth > 0 and not stuck and result_of(self.path[0].opened.node) == UNKNOWN

    def finish(self):
        """Take every node off the path."""
        cdef const Record* node
        with nogil:
            while self.depth:
                node = self.path[self.depth - 1].opened.node
                self.leave(Numbers(finite(node.proof), finite(node.disproof)) if self.has_numbers(node)
                           else Numbers(1, 1))


def forget_hints(Store store not None):
    cdef uint64_t index
    cdef Record* node
    with nogil:
        for index in range(node_count(store)):
            node = listed_node(store, index)
            if is_normal(node):
                node.marks &= ~(AIM | HELD | ON_PATH | ASSUMED)
