from libc.stdint cimport uint16_t, uint32_t, uint64_t


cdef extern from "goext/core/points.h" nogil:
    ctypedef struct PointSet "goext_points":
        uint64_t word[16]

    bint points_has(const PointSet* a, int point)
    uint64_t points_word(const uint32_t* rows, int index)  # of a set kept as rows, as Position.planes are
    void points_clear(PointSet* a)
    void points_copy(PointSet* a, const PointSet* b)
    void points_unite(PointSet* a, const PointSet* b)
    void points_unite_dilated(PointSet* a, const PointSet* b)
    void points_raise_bytes(PointSet* a, const PointSet* b)  # as 128 bytes: each becomes the larger of the two
    void points_add(PointSet* a, int point)
    void points_flip(PointSet* a, int point)
    void points_cross_with(PointSet* a, const PointSet* b, int point)  # a = b, the point and its neighbours
    int points_count_common(const PointSet* a, const PointSet* b)
    int points_list_common(const PointSet* a, const PointSet* b, uint16_t* points)  # rising; may write 3 too many
