// The passes that shorten a draft. Each has a file of its own, which says how it works.
#ifndef TRANSLATE_OPTIMISE_PASSES_H
#define TRANSLATE_OPTIMISE_PASSES_H

#include "translate/draft.h"

void dead_code_remove(Draft *draft);

// Shares constants that together take at most this many registers.
void constants_share(Draft *draft, uint32_t spare_registers);

void webs_split(Draft *draft);
void moves_coalesce(Draft *draft);

#endif
