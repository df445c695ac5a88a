// Which registers are taken at which moments: a row of bits for each register.
#ifndef TRANSLATE_EMIT_OCCUPANCY_H
#define TRANSLATE_EMIT_OCCUPANCY_H

#include "translate/draft.h"

typedef struct {
    uint32_t row_words;
    VECTOR(uint64_t *) rows; // As many as there are registers in use.
    Arena arena;
} Occupancy;

// What wants `width` registers side by side, during some spans.
typedef struct {
    const Span *spans;
    uint32_t span_count, width;
} Claim;

static inline Claim claim_of(const ValueInfo *value)
{
    return (Claim){value->spans, value->span_count, value_width(value)};
}

static inline Span span_of_moment(uint32_t moment)
{
    return (Span){moment, moment + 1};
}

// The first `reserved` registers are in use from the start, but free at every moment.
Occupancy occupancy_create(const Draft *draft, uint32_t reserved);
void occupancy_free(Occupancy *occupancy);

bool occupancy_allows(const Occupancy *occupancy, uint32_t first, Claim claim);
uint32_t occupancy_first_fit(const Occupancy *occupancy, uint32_t lowest, Claim claim);
void occupancy_take(Occupancy *occupancy, uint32_t first, Claim claim);

#endif
