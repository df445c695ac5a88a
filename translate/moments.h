// Time within a draft, and sets of moments with one bit for each.
#ifndef TRANSLATE_MOMENTS_H
#define TRANSLATE_MOMENTS_H

#include "runtime/base/compiler.h"

// Operation N reads at moment 2N and writes at moment 2N + 1, so it may write over what it reads.
static inline uint32_t moment_before(uint32_t operation)
{
    return 2 * operation;
}

static inline uint32_t moment_after(uint32_t operation)
{
    return 2 * operation + 1;
}

static inline uint32_t operation_at(uint32_t moment)
{
    return moment / 2;
}

typedef struct {
    uint32_t start, end; // The moments start <= moment < end.
} Span;

static inline Span span_of_moment(uint32_t moment)
{
    return (Span){moment, moment + 1};
}

// A set is an array of these words. Moment N is bit N % 64 of word N / 64.
typedef uint64_t Moments;

// A set has room for one moment past the last operation.
static inline uint32_t moments_words(uint32_t operation_count)
{
    return moment_before(operation_count) / 64 + 1;
}

static inline bool moments_have(const Moments *set, uint32_t moment)
{
    return (set[moment / 64] >> moment % 64 & 1) != 0;
}

// The span is not empty.
static inline void moments_add(Moments *set, Span span)
{
    uint32_t word = span.start / 64;
    Moments bits = UINT64_MAX << span.start % 64;
    for (; word < (span.end - 1) / 64; bits = UINT64_MAX)
        set[word++] |= bits;
    set[word] |= bits & UINT64_MAX >> (63 - (span.end - 1) % 64);
}

// The first moment of a span that is in the set, or that is not. With none, the span's end.
static inline uint32_t moments_first(const Moments *set, Span span, bool is_in)
{
    for (uint32_t moment = span.start; moment < span.end; moment = (moment / 64 + 1) * 64) {
        Moments found = (is_in ? set[moment / 64] : ~set[moment / 64]) >> moment % 64;
        if (found != 0)
            return (uint32_t)min_u64(moment + (uint32_t)__builtin_ctzll(found), span.end);
    }
    return span.end;
}

static inline bool moments_meet(const Moments *set, Span span)
{
    return moments_first(set, span, true) < span.end;
}

// The last moment up to `moment` that is in either set. There must be one.
static inline uint32_t moments_last_of_either(const Moments *a, const Moments *b, uint32_t moment)
{
    uint32_t word = moment / 64;
    Moments found = (a[word] | b[word]) & UINT64_MAX >> (63 - moment % 64);
    while (found == 0) {
        word--;
        found = a[word] | b[word];
    }
    return word * 64 + 63 - (uint32_t)__builtin_clzll(found);
}

#endif
