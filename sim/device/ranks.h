// How much a process matters, on both of Android's scales, and when the killer comes for it.
#ifndef SIM_DEVICE_RANKS_H
#define SIM_DEVICE_RANKS_H

#include "sim/device/settings.h"

// From most to least important.
typedef enum {
    STATE_NATIVE,
    STATE_SYSTEM,
    STATE_PERSISTENT,
    STATE_FOREGROUND,
    STATE_VISIBLE,
    STATE_PERCEPTIBLE,
    STATE_SERVICE,
    STATE_HOME,
    STATE_PREVIOUS,
    STATE_OLD_SERVICE,
    STATE_CACHED,
} ProcessState;

typedef struct {
    ProcessState state;
    int32_t oom_adj;   // -17 to 15.
    int32_t score_adj; // The kernel's oom_score_adj: -1000 to 1000.
} Rank;

// `age` counts the cached processes that were used more recently.
Rank rank_of(const Release *release, ProcessState state, uint32_t age);
const char *state_name(ProcessState state);

// With less than this both free and in the page cache, a process at or above the rank is killed.
typedef struct {
    uint32_t minfree_pages;
    Rank rank;
} KillLevel;

enum { KILL_LEVELS = 6 };
void kill_levels(const DeviceSettings *settings, KillLevel levels[KILL_LEVELS]);

#endif
