# The C types of sweep.py.

from libc.stdint cimport uint64_t

cdef extern from "nodes.h":
    ctypedef unsigned long long Bits  # a set of cells or of stocks
    int lowest(Bits bits) noexcept
    int highest(Bits bits) noexcept
    void prefetch(const void *address) noexcept
    void advise_huge_pages(void *memory, size_t size) noexcept

cdef enum:
    END = 100  # the cell of the last node, at which nothing is free
    LAYERS = END + 1
    LAST = 1  # the last node's index; 0 stands for no node
    MOVES = 8  # at one cell: water, a one-decker, or a longer ship across or down
    SIZES = 5  # water, and ships of one to four decks
    STOCKS = 120  # 0 to 4 one-deckers, 0 to 3 two-deckers, and so on
    BUCKET_BITS = 11  # each cell has a hash table of its own

ctypedef uint64_t Count

cdef struct Move:
    Bits decks
    Bits taken  # the decks and the water around them
    int size  # 0 for water
    Count uses  # the fleets that make this move

cdef struct Node:
    Bits free
    Bits stocks
    int after[MOVES]  # where each of its cell's moves leads; 0 where it can't be made
    int next_in_bucket, next_in_cell
    int origin  # its count for a stock is counts[origin + stock] ...
    short low, high  # ... where low <= stock < high

ctypedef Move[MOVES] CellMoves
ctypedef Count[STOCKS] Run
