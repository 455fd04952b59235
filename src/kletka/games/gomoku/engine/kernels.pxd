# kernels.h as Cython sees it.

from libc.stdint cimport uint32_t

cdef extern from "kernels.h" nogil:
    enum:
        LINES
        WIDTH
        MIXED
        HIDDEN
        OUTPUT_UNIT
        NAT

    ctypedef struct Head:
        pass

    ctypedef struct Parameters:
        Head heads[2]

    ctypedef struct Change:
        uint32_t cell, before, after

    ctypedef struct Sums:
        pass

    int best_path()
    int apply_changes(int path, const Parameters *, Sums *, const Change *changes, int count)
    int mix_row(int path, const Parameters *, Sums *, int y, int first, int size, int stride)
    int run_value(int path, const Head *, Sums *, int size)
    int run_policy(int path, const Head *, const Sums *, int *moves, int count)
    int refine_policy(int path, const Head *, const Sums *, int *moves, int count)
    int next_below(int path, const int *moves, int count, int last)

# The first place in `storage` that begins a line of the processor's cache.
cdef inline void *aligned(bytearray storage) noexcept:
    return <void *>(<size_t><char *>storage + 63 & ~<size_t>63)
