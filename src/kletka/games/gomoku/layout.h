/* What Python can't spell: one vector scan, with a portable path, and a few builtins. */
#pragma once
#include <stdint.h>
#ifdef __SSE2__
#include <emmintrin.h>
#endif

/* Bit i tells whether byte i of any of four planes, `pitch` apart, is `least` or more. */
static inline uint64_t scan_planes(const uint8_t *planes, int pitch, int least) {
    uint64_t bits = 0;
#ifdef __SSE2__
    for (int i = 0; i < 64; i += 16) {
        __m128i most = _mm_loadu_si128((const __m128i *)(planes + i));
        for (int plane = 1; plane < 4; plane++)
            most = _mm_max_epu8(most, _mm_loadu_si128((const __m128i *)(planes + plane * pitch + i)));
        bits |= (uint64_t)_mm_movemask_epi8(_mm_cmpgt_epi8(most, _mm_set1_epi8(least - 1))) << i;
    }
#else
    for (int i = 0; i < 64; i++)
        for (int plane = 0; plane < 4; plane++)
            bits |= (uint64_t)(planes[plane * pitch + i] >= least) << i;
#endif
    return bits;
}

#define lowest_bit(word) __builtin_ctzll(word)
#define claim(counter, amount) __atomic_fetch_add(counter, amount, __ATOMIC_RELAXED)
#define publish() __atomic_thread_fence(__ATOMIC_RELEASE)
#define prefetch(address) __builtin_prefetch(address)
