from goext.graph._bitboard cimport Grid
from goext.graph._go_state cimport Go
from goext.graph._rules cimport Sketch
from goext.graph._static_wins cimport SafeArea


cdef void estimate_work(
    const Grid* grid, const Go* go, const SafeArea* safe_areas, int aim, int needed, Sketch* sketch
) noexcept nogil
