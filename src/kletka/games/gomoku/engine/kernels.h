/* The network's inner loops (see network.py). Each is written once, as plain loops of a fixed
 * length, and compiled twice: for any processor, and for AVX2. Both give the same bits. */
#pragma once
#include <stdint.h>

enum { LINES = 496, WIDTH = 32, HIDDEN = 32, CEILING = 127, NAT = 64, NO_MOVE = INT32_MIN };
#define POOL_SCALE (1.0f / 512)

typedef struct {
    float mix[WIDTH][HIDDEN], mix_bias[HIDDEN], value[HIDDEN];
    float policy[HIDDEN][WIDTH], policy_bias[WIDTH];
} Head;

typedef struct {
    int16_t rows[LINES][2][WIDTH]; /* for the side to move, then for the side that waits */
    Head head;
} Weights;

/* One direction of one cell: black's line in the low half of a word, white's in the high half. */
typedef struct {
    uint32_t cell, before, after;
} Change;

/* Everything is kept twice: for black to move and for white to move. */
typedef struct {
    int16_t cells[1024][2][WIDTH];
    uint16_t pool[2][WIDTH]; /* 22 * 22 * CEILING fits */
    float hidden[HIDDEN];
} Sums;

#if defined(__x86_64__)
#define FOR_AVX2 __attribute__((target("avx2")))
#define has_avx2() __builtin_cpu_supports("avx2")
#else
#define FOR_AVX2
#define has_avx2() 0
#endif

#define SPREAD(...) __VA_ARGS__
#define KERNEL(type, name, parameters, arguments)                                   \
    static inline __attribute__((always_inline)) type name##_body parameters;       \
    FOR_AVX2 static inline type name##_avx2 parameters { return name##_body arguments; } \
    static inline type name(int avx2, SPREAD parameters) {                          \
        return avx2 ? name##_avx2 arguments : name##_body arguments;                \
    }                                                                               \
    static inline type name##_body parameters

/* Unrolling first would hide a short loop from the vectoriser. */
#define EACH(i, count) _Pragma("GCC unroll 4") for (int i = 0; i < (count); i++)

static inline int16_t clip(int16_t sum) {
    int16_t positive = sum < 0 ? 0 : sum;
    return positive > CEILING ? CEILING : positive;
}

KERNEL(void, apply_changes,
       (const Weights *restrict weights, Sums *restrict sums, const Change *changes, int count),
       (weights, sums, changes, count)) {
    for (const Change *change = changes; change < changes + count; change++)
        for (int mover = 0; mover < 2; mover++) {
            const int16_t *old_black = weights->rows[change->before & 0xFFFF][mover];
            const int16_t *new_black = weights->rows[change->after & 0xFFFF][mover];
            const int16_t *old_white = weights->rows[change->before >> 16][1 - mover];
            const int16_t *new_white = weights->rows[change->after >> 16][1 - mover];
            int16_t *cell = sums->cells[change->cell][mover];
            _Pragma("GCC ivdep") EACH(i, WIDTH) {
                int16_t sum = cell[i] - old_black[i] + new_black[i] - old_white[i] + new_white[i];
                sums->pool[mover][i] += clip(sum) - clip(cell[i]);
                cell[i] = sum;
            }
        }
}

/* The mover's log-odds of winning. Leaves the hidden layer in `sums`. */
KERNEL(float, run_value, (const Head *restrict head, Sums *restrict sums, int mover),
       (head, sums, mover)) {
    float hidden[HIDDEN], pool[WIDTH], total = 0;
    EACH(i, WIDTH) pool[i] = sums->pool[mover][i] * POOL_SCALE;
    EACH(j, HIDDEN) hidden[j] = head->mix_bias[j];
    for (int i = 0; i < WIDTH; i++)
        EACH(j, HIDDEN) hidden[j] += pool[i] * head->mix[i][j];
    EACH(j, HIDDEN) sums->hidden[j] = hidden[j] > 0 ? hidden[j] : 0;
    EACH(j, HIDDEN) total += sums->hidden[j] * head->value[j];
    return total;
}

/* Adds to each move, above its ten bits, its logit in 1/NAT. Call it after run_value. */
KERNEL(void, run_policy,
       (const Head *restrict head, const Sums *restrict sums, int mover, int *moves, int count),
       (head, sums, mover, moves, count)) {
    float wishes[WIDTH];
    int16_t rounded[WIDTH];
    EACH(i, WIDTH) wishes[i] = head->policy_bias[i];
    for (int j = 0; j < HIDDEN; j++)
        EACH(i, WIDTH) wishes[i] += sums->hidden[j] * head->policy[j][i];
    EACH(i, WIDTH) rounded[i] = (int)(wishes[i] * (256.0f * NAT / CEILING));
    for (int move = 0; move < count; move++) {
        const int16_t *cell = sums->cells[moves[move]][mover];
        int logit = 0;
        EACH(i, WIDTH) logit += clip(cell[i]) * rounded[i];
        moves[move] += (logit >> 8) * 1024;
    }
}

/* The greatest of the moves that are less than `last`, or NO_MOVE. */
KERNEL(int, next_below, (const int *moves, int count, int last), (moves, count, last)) {
    int best = NO_MOVE;
    for (int i = 0; i < count; i++) {
        int keep = -(moves[i] < last), move = (moves[i] & keep) | (NO_MOVE & ~keep);
        best = move > best ? move : best;
    }
    return best;
}
