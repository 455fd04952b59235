/* The network's inner loops (see network.py). Each is written once, as plain loops over whole
 * numbers, so every processor gets the same bits. GCC and Clang also compile it for AVX2 and
 * AVX-512, of which the best is chosen at run time. */
#pragma once
#include <stdint.h>

/* A cell has WIDTH numbers, of which the first MIXED are mixed with its neighbours'. */
enum { LINES = 1128, WIDTH = 64, MIXED = 32, HIDDEN = 32, MOST_SIZE = 22 };

/* What stands for 1.0 in each kind of number. A product loses 15 bits. */
enum {
    LINE_UNIT = 1024, MIX_WEIGHT_UNIT = 8192, CELL_UNIT = 256,
    INPUT_UNIT = 1024, WEIGHT_UNIT = 16384, OUTPUT_UNIT = 512, VALUE_WEIGHT_UNIT = 2048,
    NAT = 64, /* of a move's logit */
};

/* For one side to move. A layer's last row is its bias. */
typedef struct {
    int16_t hidden[2 * WIDTH + 1][HIDDEN], inner[HIDDEN + 1][HIDDEN];
    int16_t value[2][HIDDEN]; /* weights in VALUE_WEIGHT_UNIT; then the bias, and padding */
    int16_t policy[HIDDEN + 1][WIDTH];
    int16_t refine[MIXED + WIDTH][HIDDEN], refine_bias[HIDDEN + 1][HIDDEN];
    int16_t refine_policy[HIDDEN + 1][HIDDEN];
} Head;

/* For one rule. */
typedef struct {
    int16_t rows[8 * LINES][WIDTH]; /* by diagonal or not, colour, stone or not, and line */
    int16_t centre[MIXED], side[MIXED], corner[MIXED], bias[MIXED];
    Head heads[2];
} Parameters;

/* One direction of one cell: black's row in the low half of a word, white's in the high half. */
typedef struct {
    uint32_t cell, before, after;
} Change;

typedef struct {
    int16_t lines[1024][WIDTH], active[1024][WIDTH] /* the same, clipped */, mixed[1024][MIXED];
    int16_t row_totals[MOST_SIZE][WIDTH], row_tops[MOST_SIZE][WIDTH];
    int16_t hidden[HIDDEN];
} Sums;

enum { PORTABLE, AVX2, AVX512 };

#if defined(__x86_64__) && defined(__GNUC__)
#define FOR_AVX2 __attribute__((target("avx2")))
#define FOR_AVX512 __attribute__((target("avx512bw")))
#define INLINE static inline __attribute__((always_inline))
#define best_path() \
    (__builtin_cpu_supports("avx512bw") ? AVX512 : __builtin_cpu_supports("avx2") ? AVX2 : PORTABLE)
#else
#define FOR_AVX2
#define FOR_AVX512
#define INLINE static inline
#define best_path() PORTABLE
#endif

#define SPREAD(...) __VA_ARGS__
#define KERNEL(name, parameters, arguments)                                                 \
    INLINE int name##_body parameters;                                                      \
    FOR_AVX2 static inline int name##_avx2 parameters { return name##_body arguments; }     \
    FOR_AVX512 static inline int name##_avx512 parameters { return name##_body arguments; } \
    static inline int name(int path, SPREAD parameters) {                                   \
        if (path == AVX512) return name##_avx512 arguments;                                 \
        return path == AVX2 ? name##_avx2 arguments : name##_body arguments;                \
    }                                                                                       \
    INLINE int name##_body parameters

/* GCC's vectoriser would miss a short loop that is first unrolled, or made into a memcpy. */
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC push_options
#pragma GCC optimize("no-tree-loop-distribute-patterns", "no-wrapv")
#define EACH(i, count) _Pragma("GCC ivdep") _Pragma("GCC unroll 8") for (int i = 0; i < (count); i++)
#else
#define EACH(i, count) for (int i = 0; i < (count); i++)
#endif

INLINE int16_t larger(int16_t a, int16_t b) { return a > b ? a : b; }

INLINE int16_t clip(int16_t number, int16_t most) {
    int16_t positive = larger(number, 0);
    return positive > most ? most : positive;
}

/* Written as compilers know it, for it is one instruction on x86 and on ARM. */
INLINE int16_t product(int16_t a, int16_t b) { return (int16_t)(((a * b >> 14) + 1) >> 1); }

INLINE int16_t unmixed(int16_t active) { return active >> 2; } /* in CELL_UNIT */

/* `weights` has a row of `width` for each of the `count` inputs. */
INLINE void layer(const int16_t *inputs, int count, const int16_t *weights, const int16_t *bias,
                  int16_t *outputs, int width) {
    int16_t sums[WIDTH];
    EACH(j, width) sums[j] = bias[j];
    for (int i = 0; i < count; i++)
        EACH(j, width) sums[j] += product(inputs[i], weights[i * width + j]);
    EACH(j, width) outputs[j] = sums[j];
}

#define LAYER(inputs, count, weights, outputs, width) \
    layer(inputs, count, (const int16_t *)(weights), (weights)[count], outputs, width)

/* Makes a layer's outputs the next one's inputs. */
INLINE void activate(int16_t *numbers) {
    EACH(j, HIDDEN) numbers[j] = 2 * clip(numbers[j], 16 * OUTPUT_UNIT);
}

KERNEL(apply_changes, (const Parameters *net, Sums *sums, const Change *changes, int count),
       (net, sums, changes, count)) {
    for (const Change *change = changes; change < changes + count; change++) {
        const int16_t *old_black = net->rows[change->before & 0xFFFF];
        const int16_t *new_black = net->rows[change->after & 0xFFFF];
        const int16_t *old_white = net->rows[change->before >> 16];
        const int16_t *new_white = net->rows[change->after >> 16];
        int16_t *lines = sums->lines[change->cell], *active = sums->active[change->cell];
        EACH(i, WIDTH) {
            lines[i] += new_black[i] - old_black[i] + new_white[i] - old_white[i];
            active[i] = clip(lines[i], 2 * LINE_UNIT);
        }
    }
    return 0;
}

/* The 3×3 convolution along row `y`, which begins at cell `first`, and that row's pooling. */
KERNEL(mix_row,
       (const Parameters *__restrict net, Sums *sums, int y, int first, int size, int stride),
       (net, sums, y, first, size, stride)) {
    int16_t (*row)[WIDTH] = sums->active + first;
    int16_t (*above)[WIDTH] = row - stride, (*below)[WIDTH] = row + stride;
    int16_t (*mixed)[MIXED] = sums->mixed + first;
    for (int x = 0; x < size; x++)
        EACH(i, MIXED) {
            int16_t sides = row[x - 1][i] + row[x + 1][i] + above[x][i] + below[x][i];
            int16_t corners = above[x - 1][i] + above[x + 1][i] + below[x - 1][i] + below[x + 1][i];
            int16_t sum = net->bias[i] + product(row[x][i], net->centre[i]) +
                          product(sides, net->side[i]) + product(corners, net->corner[i]);
            mixed[x][i] = clip(sum, 2 * CELL_UNIT);
        }
    int16_t totals[WIDTH], tops[WIDTH];
    EACH(i, WIDTH) totals[i] = tops[i] = 0;
    for (int x = 0; x < size; x++) {
        EACH(i, MIXED) totals[i] += mixed[x][i], tops[i] = larger(tops[i], mixed[x][i]);
        EACH(i, WIDTH - MIXED) {
            int16_t sum = unmixed(row[x][MIXED + i]);
            totals[MIXED + i] += sum, tops[MIXED + i] = larger(tops[MIXED + i], sum);
        }
    }
    EACH(i, WIDTH) sums->row_totals[y][i] = totals[i], sums->row_tops[y][i] = tops[i];
    return 0;
}

/* The mover's log-odds, in OUTPUT_UNIT. Leaves the hidden layer in `sums`. */
KERNEL(run_value, (const Head *head, Sums *sums, int size), (head, sums, size)) {
    int totals[WIDTH];
    int16_t tops[WIDTH], pool[2 * WIDTH], inner[HIDDEN];
    EACH(i, WIDTH) totals[i] = tops[i] = 0;
    for (int y = 0; y < size; y++) {
        EACH(i, WIDTH) totals[i] += sums->row_totals[y][i];
        EACH(i, WIDTH) tops[i] = larger(tops[i], sums->row_tops[y][i]);
    }
    EACH(i, WIDTH) pool[i] = totals[i] >> 2 > INT16_MAX ? INT16_MAX : totals[i] >> 2;
    EACH(i, WIDTH) pool[WIDTH + i] = 4 * tops[i];
    LAYER(pool, 2 * WIDTH, head->hidden, sums->hidden, HIDDEN);
    activate(sums->hidden);
    LAYER(sums->hidden, HIDDEN, head->inner, inner, HIDDEN);
    activate(inner);
    int sum = 0;
    EACH(j, HIDDEN) sum += inner[j] * head->value[0][j];
    return (sum >> 12) + head->value[1][0];
}

/* Adds to each move, above its ten bits, its logit. Call it after run_value. */
KERNEL(run_policy, (const Head *head, const Sums *sums, int *moves, int count),
       (head, sums, moves, count)) {
    int16_t weights[WIDTH];
    LAYER(sums->hidden, HIDDEN, head->policy, weights, WIDTH);
    for (int move = 0; move < count; move++) {
        const int16_t *active = sums->active[moves[move]], *mixed = sums->mixed[moves[move]];
        int logit = 0, rest = 0;
        EACH(i, MIXED) logit += mixed[i] * weights[i];
        EACH(i, WIDTH - MIXED) rest += unmixed(active[MIXED + i]) * weights[MIXED + i];
        moves[move] += ((logit + rest) >> 11) * 1024;
    }
    return 0;
}

/* Corrects the logits that run_policy gave, by a hidden layer for each cell. */
KERNEL(refine_policy, (const Head *head, const Sums *sums, int *moves, int count),
       (head, sums, moves, count)) {
    int16_t bias[HIDDEN], weights[HIDDEN], inputs[MIXED + WIDTH], hidden[HIDDEN];
    LAYER(sums->hidden, HIDDEN, head->refine_bias, bias, HIDDEN);
    LAYER(sums->hidden, HIDDEN, head->refine_policy, weights, HIDDEN);
    for (int move = 0; move < count; move++) {
        const int cell = moves[move] & 1023;
        EACH(i, WIDTH) inputs[i] = sums->active[cell][i];
        EACH(i, MIXED) inputs[WIDTH + i] = 4 * sums->mixed[cell][i];
        layer(inputs, MIXED + WIDTH, (const int16_t *)head->refine, bias, hidden, HIDDEN);
        int logit = 0;
        EACH(j, HIDDEN) logit += clip(hidden[j], 4 * OUTPUT_UNIT) * weights[j];
        moves[move] += (logit >> 12) * 1024;
    }
    return 0;
}

/* The greatest of the moves that are less than `last`, or INT32_MIN. */
KERNEL(next_below, (const int *moves, int count, int last), (moves, count, last)) {
    int best = INT32_MIN;
    for (int i = 0; i < count; i++) {
        int keep = -(moves[i] < last), move = (moves[i] & keep) | (INT32_MIN & ~keep);
        best = move > best ? move : best;
    }
    return best;
}

#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC pop_options
#endif
