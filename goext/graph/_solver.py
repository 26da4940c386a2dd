"""Solving: the searches, run in short slices so that checkpoints and progress reports get their turn."""

import time
from collections.abc import Callable

from goext._types import Color
from goext.graph._advice import stored_value
from goext.graph._expand import sweep
from goext.graph._game import Result
from goext.graph._info import GraphInfo, info_of
from goext.graph._lookup import read_node
from goext.graph._results import find_draws, rework_results
from goext.graph._search import Search, forget_hints
from goext.graph._storage import Storage

_SLICE_SECONDS = 0.03


class Solver:
    def __init__(
        self, storage: Storage, time_limit: float, node_limit: int, progress: Callable[[GraphInfo], object] | None
    ) -> None:
        self.storage, self.store, self.progress = storage, storage.store, progress
        self.deadline = time.monotonic() + time_limit
        self.most_nodes = min(self.store.normal_nodes + node_limit, 1 << 62)

    def is_spent(self) -> bool:
        return time.monotonic() >= self.deadline or self.store.normal_nodes >= self.most_nodes

    def run(self, work: Callable[[float], bool]) -> bool:
        """Call `work(deadline)` until it gives False, and give True; or give False at a limit."""
        while not self.is_spent():
            going = work(min(self.deadline, time.monotonic() + _SLICE_SECONDS))
            self.storage.checkpoint()
            if self.progress is not None:
                self.progress(info_of(self.storage.refresh()))
            if not going:
                return True
        return False

    def expand_all(self, most_nodes: int | None = None) -> None:
        """Expand the nodes in the order of their IDs, until there are so many or none is left."""
        store, rules = self.store, self.storage.rules
        most = self.most_nodes if most_nodes is None else min(most_nodes, self.most_nodes)
        if store.complete:
            return
        self.storage.begin_changes()
        self.run(lambda until: not sweep(store, rules, until, most) and store.normal_nodes < most)
        if sweep(store, rules, 0, 0):
            self.storage.folder.update_descriptor(self.storage.refresh(), sync=False)
            store.needs_repair = True
            rework_results(store, False)
            find_draws(store)
            store.complete, store.needs_repair = True, False

    def best_first(self, node_id: int) -> None:
        """Try to prove a win for Black, and then for White. Where both are barred, the node is a draw."""
        store = self.store
        while stored_value(self.storage, node_id).result is Result.UNKNOWN and not self.is_spent():
            self.storage.begin_changes()
            aim = Color.WHITE if read_node(store, node_id).barred & Color.BLACK else Color.BLACK
            if not self.search(node_id, aim) or read_node(store, node_id).result != Result.UNKNOWN.value:
                return
            find_draws(store)
            node = read_node(store, node_id)
            if node.result == Result.UNKNOWN.value and not node.barred & aim:
                # The path grew too long, or the hints were wrong. Breadth always gets on.
                forget_hints(store)
                self.expand_all(2 * store.normal_nodes)

    def search(self, node_id: int, aim: Color) -> bool:
        store = self.store
        search = Search(store, self.storage.rules, node_id, aim)
        try:
            return self.run(lambda until: search.run(until, self.most_nodes))
        finally:
            if not store.needs_repair:
                search.finish()
