# kernels.h as Cython sees it.

from libc.stdint cimport int16_t, uint32_t

cdef extern from "kernels.h" nogil:
    enum:
        LINES
        WIDTH
        HIDDEN
        CEILING
        NAT
    const float POOL_SCALE

    ctypedef struct Head:
        float mix[WIDTH][HIDDEN]
        float mix_bias[HIDDEN]
        float value[HIDDEN]
        float policy[HIDDEN][WIDTH]
        float policy_bias[WIDTH]

    ctypedef struct Weights:
        int16_t rows[LINES][2][WIDTH]
        Head head

    ctypedef struct Change:
        uint32_t cell, before, after

    ctypedef struct Sums:
        pass

    void prefetch "__builtin_prefetch" (const void *address)
    bint has_avx2()
    void apply_changes(bint avx2, const Weights *, Sums *, const Change *changes, int count)
    float run_value(bint avx2, const Head *, Sums *, int mover)
    void run_policy(bint avx2, const Head *, const Sums *, int mover, int *moves, int count)
    int next_below(bint avx2, const int *moves, int count, int last)

# The first place in `storage` that begins a line of the processor's cache.
cdef inline void *aligned(bytearray storage) noexcept:
    return <void *>(<size_t><char *>storage + 63 & ~<size_t>63)
