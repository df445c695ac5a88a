// What one process has really done with its app's code, counted as Android's compilers count.
#ifndef SIM_DEVICE_CODE_PROFILE_H
#define SIM_DEVICE_CODE_PROFILE_H

#include "sim/device/code/package.h"

enum {
    TRACE_THRESHOLD = 40, // Dalvik's, on ARMv7.
    WARM_THRESHOLD = 5000,
    HOT_THRESHOLD = 10000,
};

typedef struct {
    uint64_t calls, back_edges, executed;
    // Its instructions that ran more than TRACE_THRESHOLD times, and how much more.
    uint64_t traced, executed_in_traces;
} MethodProfile;

static inline uint64_t hotness(const MethodProfile *profile)
{
    return profile->calls + profile->back_edges;
}

// One for each of the package's methods. With no machine, nothing has run.
const MethodProfile *profile_take(Arena *arena, const Package *package, Machine *machine);

#endif
