/* The GCC builtins that our compiled modules use, for MSVC. setup.py puts this ahead of each. */
#pragma once
#include <intrin.h>

#define __attribute__(attributes)

static __inline int kletka_lowest_bit(unsigned __int64 word) {
    unsigned long place;
    _BitScanForward64(&place, word);
    return (int)place;
}

static __inline int kletka_leading_zeros(unsigned __int64 word) {
    unsigned long place;
    _BitScanReverse64(&place, word);
    return 63 - (int)place;
}

#define __builtin_ctzll kletka_lowest_bit
#define __builtin_clzll kletka_leading_zeros
/* Only of 64-bit counters. */
#define __atomic_fetch_add(counter, amount, order) \
    ((unsigned __int64)_InterlockedExchangeAdd64((volatile __int64 *)(counter), (__int64)(amount)))

#ifdef _M_ARM64
#define __builtin_prefetch(address) __prefetch(address)
#define __atomic_thread_fence(order) __dmb(_ARM64_BARRIER_ISH)
#else
#define __SSE2__ 1
#define __builtin_prefetch(address) _mm_prefetch((const char *)(address), _MM_HINT_T0)
#define __atomic_thread_fence(order) _ReadWriteBarrier() /* x86 keeps stores in order */
#endif
