from libc.stdint cimport uint16_t, uint64_t


cdef extern from "_bits.h" nogil:
    ctypedef struct Bits "goext_bits":
        uint64_t word[16]

    bint bits_has(const Bits* a, int point)
    void bits_clear(Bits* a)
    void bits_copy(Bits* a, const Bits* b)
    void bits_unite(Bits* a, const Bits* b)
    void bits_unite_dilated(Bits* a, const Bits* b)
    void bits_raise_bytes(Bits* a, const Bits* b)  # as arrays of 128 bytes: each becomes the larger of the two
    void bits_add(Bits* a, int point)
    void bits_flip(Bits* a, int point)
    void bits_cross_with(Bits* a, const Bits* b, int point)  # a = b, the point and its neighbours
    int bits_count_common(const Bits* a, const Bits* b)
    int bits_list_common(const Bits* a, const Bits* b, uint16_t* points)  # rising; may write 3 more than it lists
