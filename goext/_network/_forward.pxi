# The body of _forward and _forward_avx2. Its loops are dot products, which compilers turn into vector instructions.

from cpython.pycapsule cimport PyCapsule_New
from libc.math cimport sqrt
from libc.stdint cimport INT32_MIN, int16_t, int32_t, uint16_t
from libc.string cimport memcpy, memset

from goext._network._inputs cimport INPUT_PLANES, VACANT, Inputs
from goext._network._layers cimport (
    ACTIVATION_BITS, BLOCKS, CHANNELS, OWNERSHIP_STEPS, POLICY_STEPS, POOLED, WEIGHT_BITS, Activations, Forward, Logits,
    Weights,
)
from goext.core.position cimport MAX_AREA

cdef enum:
    MOST = 32767
    SUM_BITS = WEIGHT_BITS + ACTIVATION_BITS


cdef struct Layout:
    int area
    int stride  # of the padded arrays
    uint16_t cells[MAX_AREA + 1]  # where each point lies in them; the last is there twice


cdef inline int16_t clamped(int32_t value, int32_t least) noexcept nogil:
    return min(max(value, least), <int32_t>MOST)


cdef inline void convolve_pair(const int16_t* source, const uint16_t* cells, int stride, int inputs,
                               const int16_t* weights, const int32_t* biases, int32_t* out) noexcept nogil:
    """All outputs of two points. Four at a time are worked out for both, which keeps the sums in registers."""
    cdef int16_t patches[2][9 * CHANNELS]
    cdef int length = 9 * inputs, point, row, output, i
    cdef int32_t a0, a1, a2, a3, b0, b1, b2, b3
    cdef const int16_t* w
    cdef int32_t* second = out + CHANNELS
    for point in range(2):
        for row in range(3):
            memcpy(&patches[point][3 * row * inputs], source + (cells[point] + (row - 1) * stride - 1) * inputs,
                   3 * inputs * sizeof(int16_t))
    for output in range(0, <int>CHANNELS, 4):
        w = weights + output * length
        a0 = a1 = a2 = a3 = b0 = b1 = b2 = b3 = 0
        for i in range(length):
            a0 += patches[0][i] * w[i]
            a1 += patches[0][i] * w[length + i]
            a2 += patches[0][i] * w[2 * length + i]
            a3 += patches[0][i] * w[3 * length + i]
            b0 += patches[1][i] * w[i]
            b1 += patches[1][i] * w[length + i]
            b2 += patches[1][i] * w[2 * length + i]
            b3 += patches[1][i] * w[3 * length + i]
        out[output], out[output + 1], out[output + 2], out[output + 3] = a0, a1, a2, a3
        second[output], second[output + 1], second[output + 2], second[output + 3] = b0, b1, b2, b3
    for point in range(2):
        for i in range(CHANNELS):
            out[point * CHANNELS + i] = (out[point * CHANNELS + i] + biases[i] + (1 << WEIGHT_BITS - 1)) >> WEIGHT_BITS


cdef inline void add_to_trunk(Activations* work, const Layout* layout, int inputs, const int16_t* weights,
                              const int32_t* biases) noexcept nogil:
    """Convolve padded[1] into the trunk, and leave the trunk's positive part in padded[0]."""
    cdef int32_t out[2 * CHANNELS]
    cdef int place, point, i
    cdef int16_t* trunk
    cdef int16_t* positive
    for place in range(0, layout.area, 2):
        convolve_pair(work.padded[1], &layout.cells[place], layout.stride, inputs, weights, biases, out)
        for point in range(min(2, layout.area - place)):
            trunk, positive = work.trunk[place + point], &work.padded[0][layout.cells[place + point] * CHANNELS]
            for i in range(CHANNELS):
                trunk[i] = clamped(trunk[i] + out[point * CHANNELS + i], -MOST)
                positive[i] = max(trunk[i], <int16_t>0)


cdef void start_block(Activations* work, const Layout* layout, const int16_t* weights,
                      const int32_t* biases) noexcept nogil:
    """Convolve padded[0] into padded[1]."""
    cdef int32_t out[2 * CHANNELS]
    cdef int place, point, i
    for place in range(0, layout.area, 2):
        convolve_pair(work.padded[0], &layout.cells[place], layout.stride, CHANNELS, weights, biases, out)
        for point in range(2):
            for i in range(CHANNELS):
                work.padded[1][layout.cells[place + point] * CHANNELS + i] = clamped(out[point * CHANNELS + i], 0)


cdef void pool(Activations* work, const Layout* layout, const uint16_t* blocks, const float* scales) noexcept nogil:
    cdef int place, i
    cdef int16_t* cell
    memset(work.sums, 0, layout.area * sizeof(work.sums[0]))
    for place in range(layout.area):
        cell = &work.padded[1][layout.cells[place] * CHANNELS]
        for i in range(POOLED):
            work.sums[blocks[place]][i] += cell[i]
    for place in range(layout.area):
        cell = &work.padded[1][layout.cells[place] * CHANNELS]
        for i in range(POOLED):
            cell[i] = clamped(<int32_t>(work.sums[blocks[place]][i] * scales[place]), 0)


cdef void lay_out(Layout* layout, int height, int width, int symmetry) noexcept nogil:
    cdef int row, col, down, across
    layout.area, layout.stride = height * width, (height if symmetry & 4 else width) + 2
    for row in range(height):
        for col in range(width):
            down, across = height - row if symmetry & 2 else row + 1, width - col if symmetry & 1 else col + 1
            layout.cells[row * width + col] = (across * layout.stride + down if symmetry & 4
                                               else down * layout.stride + across)
    layout.cells[layout.area] = layout.cells[layout.area - 1]


cdef void read_heads(const Weights* weights, const Activations* work, const Layout* layout, const Inputs* inputs,
                     Logits* logits) noexcept nogil:
    cdef int32_t policy[MAX_AREA]
    cdef int32_t owned, played, best = INT32_MIN
    cdef int place, i
    for place in range(layout.area):
        owned, played = weights.head_biases[0], weights.head_biases[1]
        for i in range(CHANNELS):
            owned += work.padded[0][layout.cells[place] * CHANNELS + i] * weights.heads[0][i]
            played += work.padded[0][layout.cells[place] * CHANNELS + i] * weights.heads[1][i]
        logits.ownership[place] = min(max(((owned >> SUM_BITS - 8) * OWNERSHIP_STEPS + 128) >> 8, -127), 127)
        policy[place] = (played >> SUM_BITS - 8) * POLICY_STEPS >> 8 if inputs.planes[place] >> VACANT & 1 else -MOST
        best = max(best, policy[place])
    for place in range(layout.area):
        logits.policy[place] = max(127 + policy[place] - best, -127)


cdef void forward(const Weights* weights, Activations* work, const Inputs* inputs, int symmetry,
                  Logits* logits) noexcept nogil:
    cdef Layout layout
    cdef uint16_t sizes[MAX_AREA]
    cdef float scales[MAX_AREA]
    cdef size_t used = (inputs.height + 2) * (inputs.width + 2) * CHANNELS * sizeof(int16_t)
    cdef int place, i
    lay_out(&layout, inputs.height, inputs.width, symmetry)
    memset(work.padded[0], 0, used)
    memset(work.padded[1], 0, used)
    memset(work.trunk, 0, layout.area * sizeof(work.trunk[0]))
    memset(sizes, 0, sizeof(sizes))
    for place in range(layout.area):
        sizes[inputs.blocks[place]] += 1
        for i in range(INPUT_PLANES):
            work.padded[1][layout.cells[place] * INPUT_PLANES + i] = (inputs.planes[place] >> i & 1) << ACTIVATION_BITS
    for place in range(layout.area):
        scales[place] = 1 / sqrt(sizes[inputs.blocks[place]])
    add_to_trunk(work, &layout, INPUT_PLANES, weights.stem, weights.stem_biases)
    memset(work.padded[1], 0, used)
    for i in range(0, <int>(2 * BLOCKS), 2):
        start_block(work, &layout, weights.layers[i].weights, weights.layers[i].biases)
        pool(work, &layout, inputs.blocks, scales)
        add_to_trunk(work, &layout, CHANNELS, weights.layers[i + 1].weights, weights.layers[i + 1].biases)
    read_heads(weights, work, &layout, inputs, logits)


FORWARD = PyCapsule_New(<void*><Forward>forward, "goext.Forward", NULL)
