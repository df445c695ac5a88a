// Every analysis here can stop and go on later, so that a screen stays quick over a large heap.
// Its `advance` function spends a budget, about a unit for each object or reference that it looks
// at, and says whether it has finished. The machine must stand still until it has.
#ifndef RUNTIME_ANALYSIS_BUDGET_H
#define RUNTIME_ANALYSIS_BUDGET_H

#include "runtime/base/compiler.h"

typedef int64_t Budget;

#define UNLIMITED_BUDGET (&(Budget){INT64_MAX})

// Takes a unit, if one is left.
static inline bool budget_spend(Budget *budget)
{
    return --*budget >= 0;
}

#endif
