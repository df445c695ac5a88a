#include "translate/emit/occupancy.h"

enum { USUAL_REGISTERS = 16 };

static Moments *set_of(const Occupancy *occupancy, uint32_t place)
{
    return occupancy->sets.items + (size_t)place * occupancy->set_words;
}

static void use_registers(Occupancy *occupancy, uint32_t count)
{
    for (; occupancy->register_count < count; occupancy->register_count++)
        for (uint32_t i = 0; i < occupancy->set_words; i++)
            VECTOR_PUSH(&occupancy->sets, 0);
}

Occupancy occupancy_create(const Draft *draft, uint32_t reserved)
{
    Occupancy occupancy = {.set_words = moments_words(draft_length(draft))};
    VECTOR_RESERVE(&occupancy.sets, (size_t)USUAL_REGISTERS * occupancy.set_words);
    use_registers(&occupancy, reserved);
    return occupancy;
}

void occupancy_free(Occupancy *occupancy)
{
    VECTOR_FREE(&occupancy->sets);
}

bool occupancy_allows(const Occupancy *occupancy, uint32_t first, Claim claim)
{
    for (uint32_t i = first; i < first + claim.width && i < occupancy->register_count; i++)
        for (const Span *span = claim.spans; span < claim.spans + claim.span_count; span++)
            if (moments_meet(set_of(occupancy, i), *span))
                return false;
    return true;
}

// Most registers are ruled out by the claim's first moment alone.
uint32_t occupancy_first_fit(const Occupancy *occupancy, uint32_t lowest, Claim claim)
{
    uint32_t place = lowest;
    while (place < occupancy->register_count &&
           (moments_have(set_of(occupancy, place), claim.spans[0].start) ||
            !occupancy_allows(occupancy, place, claim)))
        place++;
    return place;
}

void occupancy_take(Occupancy *occupancy, uint32_t first, Claim claim)
{
    use_registers(occupancy, first + claim.width);
    for (uint32_t i = first; i < first + claim.width; i++)
        for (const Span *span = claim.spans; span < claim.spans + claim.span_count; span++)
            moments_add(set_of(occupancy, i), *span);
}
