// The instructions that can be written beside their places are a chain whose places never fall.
// This finds the longest, by patience sorting.
#include "sim/report/alignment.h"

#include <stdlib.h>
#include <string.h>

uint32_t place_in_source(const Code *dalvik, uint32_t index)
{
    uint32_t origin = dalvik->instructions[index].origin;
    bool does_next = origin < dalvik->source->listed_count - 1 &&
                     dalvik->partners[origin] != index && dalvik->partners[origin + 1] == index;
    return origin + does_next;
}

// How many of the chains that end at `ends` could be continued by an instruction of this place.
static uint32_t count_continued(const Code *dalvik, const uint32_t *ends, uint32_t count,
                                uint32_t place)
{
    uint32_t low = 0, high = count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (place_in_source(dalvik, ends[middle]) <= place)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

// Returns the chain's last instruction. `previous` leads from each to the one before.
static uint32_t find_longest_chain(const Code *dalvik, uint32_t *previous)
{
    uint32_t *ends = allocate(dalvik->count, sizeof *ends); // Of the best chain of each length.
    uint32_t longest = 0;
    for (uint32_t i = 0; i < dalvik->count; i++) {
        uint32_t place = place_in_source(dalvik, i);
        if (place >= dalvik->source->listed_count)
            continue;
        uint32_t length = count_continued(dalvik, ends, longest, place);
        previous[i] = length == 0 ? NO_INSTRUCTION : ends[length - 1];
        ends[length] = i;
        longest += length == longest;
    }
    uint32_t last = longest == 0 ? NO_INSTRUCTION : ends[longest - 1];
    free(ends);
    return last;
}

uint32_t *align_with_source(const Code *dalvik)
{
    uint32_t *beside = allocate(dalvik->source->count, sizeof *beside);
    memset(beside, 0xff, dalvik->source->count * sizeof *beside);
    uint32_t *previous = allocate(dalvik->count, sizeof *previous);
    // Of several with one place, its partner is chosen, or else the first.
    for (uint32_t i = find_longest_chain(dalvik, previous); i != NO_INSTRUCTION; i = previous[i]) {
        uint32_t place = place_in_source(dalvik, i);
        if (beside[place] == NO_INSTRUCTION || beside[place] != dalvik->partners[place])
            beside[place] = i;
    }
    free(previous);
    return beside;
}
