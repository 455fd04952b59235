/* What sweep.py can't spell in Python. */
#pragma once
#include <stdint.h>
#ifdef __linux__
#include <sys/mman.h>
#endif

#ifdef __SIZEOF_INT128__
typedef unsigned __int128 Bits;
#else
#include "two_words.h"
#endif

static inline int lowest(Bits bits) {
    uint64_t low = (uint64_t)bits, high = (uint64_t)(bits >> 64);
    return low ? __builtin_ctzll(low) : 64 + __builtin_ctzll(high);
}

static inline int highest(Bits bits) {
    uint64_t low = (uint64_t)bits, high = (uint64_t)(bits >> 64);
    return high ? 127 - __builtin_clzll(high) : 63 - __builtin_clzll(low);
}

static inline void prefetch(const void *address) {
    __builtin_prefetch(address);
#ifdef __GNUC__
    __asm__ volatile(""); /* or GCC drops a call to a function that only prefetches */
#endif
}

/* Only advice: huge pages save most of the page faults. */
static inline void advise_huge_pages(void *memory, size_t size) {
#ifdef __linux__
    madvise((void *)((size_t)memory & ~(size_t)4095), size, MADV_HUGEPAGE);
#endif
}
