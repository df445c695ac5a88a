#include "translate/emit/occupancy.h"

static void use_registers(Occupancy *occupancy, uint32_t count)
{
    while (occupancy->rows.count < count)
        VECTOR_PUSH(&occupancy->rows,
                    arena_allocate(&occupancy->arena, occupancy->row_words, sizeof(uint64_t)));
}

Occupancy occupancy_create(const Draft *draft, uint32_t reserved)
{
    Occupancy occupancy = {.row_words = moment_before(draft_length(draft)) / 64 + 1};
    use_registers(&occupancy, reserved);
    return occupancy;
}

void occupancy_free(Occupancy *occupancy)
{
    VECTOR_FREE(&occupancy->rows);
    arena_free(&occupancy->arena);
}

// The bits of one word of a row that lie in a span.
static uint64_t bits_in(Span span, uint32_t word)
{
    uint64_t bits = UINT64_MAX;
    if (word == span.start / 64)
        bits &= UINT64_MAX << span.start % 64;
    if (word == (span.end - 1) / 64)
        bits &= UINT64_MAX >> (63 - (span.end - 1) % 64);
    return bits;
}

static bool row_allows(const uint64_t *row, Claim claim)
{
    for (const Span *span = claim.spans; span < claim.spans + claim.span_count; span++)
        for (uint32_t word = span->start / 64; word * 64 < span->end; word++)
            if ((row[word] & bits_in(*span, word)) != 0)
                return false;
    return true;
}

bool occupancy_allows(const Occupancy *occupancy, uint32_t first, Claim claim)
{
    for (uint32_t i = first; i < first + claim.width && i < occupancy->rows.count; i++)
        if (!row_allows(occupancy->rows.items[i], claim))
            return false;
    return true;
}

uint32_t occupancy_first_fit(const Occupancy *occupancy, uint32_t lowest, Claim claim)
{
    while (!occupancy_allows(occupancy, lowest, claim))
        lowest++;
    return lowest;
}

void occupancy_take(Occupancy *occupancy, uint32_t first, Claim claim)
{
    use_registers(occupancy, first + claim.width);
    for (uint32_t i = first; i < first + claim.width; i++)
        for (const Span *span = claim.spans; span < claim.spans + claim.span_count; span++)
            for (uint32_t word = span->start / 64; word * 64 < span->end; word++)
                occupancy->rows.items[i][word] |= bits_in(*span, word);
}
