#include "sim/device/ranks.h"

#include "sim/device/memory/memory.h"

enum { OLDEST_CACHED = 6, MAX_OOM_ADJ = 15, SMALL_DEVICE_MB = 350, LARGE_DEVICE_MB = 700 };

static const struct {
    const char *name;
    int32_t oom_adj, score_adj;
} states[] = {
    [STATE_NATIVE] = {"native", -17, -1000},
    [STATE_SYSTEM] = {"system", -16, -900},
    [STATE_PERSISTENT] = {"persistent", -12, -800},
    [STATE_FOREGROUND] = {"foreground", 0, 0},
    [STATE_VISIBLE] = {"visible", 1, 100},
    [STATE_PERCEPTIBLE] = {"perceptible", 2, 200},
    [STATE_SERVICE] = {"service", 5, 500},
    [STATE_HOME] = {"home", 6, 600},
    [STATE_PREVIOUS] = {"previous", 7, 700},
    [STATE_OLD_SERVICE] = {"old service", 8, 800},
    [STATE_CACHED] = {"cached", 9, 900},
};

// Up to Android 6 the framework thinks in oom_adj, and the kernel's number is converted from that.
static Rank on_scale(const Release *release, Rank rank)
{
    if (release->has_old_scale)
        rank.score_adj = rank.oom_adj == MAX_OOM_ADJ ? 1000 : rank.oom_adj * 1000 / 17;
    return rank;
}

Rank rank_of(const Release *release, ProcessState state, uint32_t age)
{
    int32_t more = state == STATE_CACHED ? (int32_t)min_u64(age, OLDEST_CACHED) : 0;
    return on_scale(release,
                    (Rank){state, states[state].oom_adj + more, states[state].score_adj + more});
}

const char *state_name(ProcessState state)
{
    return states[state].name;
}

// Android's table runs from a small device to a large one. Ours are mostly smaller still, and get
// the small one's levels in proportion to their RAM.
static uint32_t minfree_pages(uint32_t ram_mb, uint32_t small_mb, uint32_t large_mb)
{
    if (ram_mb <= SMALL_DEVICE_MB)
        return small_mb * PAGES_PER_MB * ram_mb / SMALL_DEVICE_MB;
    uint32_t above_mb = (uint32_t)min_u64(ram_mb, LARGE_DEVICE_MB) - SMALL_DEVICE_MB;
    return small_mb * PAGES_PER_MB +
           (large_mb - small_mb) * PAGES_PER_MB * above_mb / (LARGE_DEVICE_MB - SMALL_DEVICE_MB);
}

void kill_levels(const DeviceSettings *settings, KillLevel levels[KILL_LEVELS])
{
    static const struct {
        int32_t oom_adj, score_adj;
        uint32_t small_mb, large_mb;
    } table[KILL_LEVELS] = {
        {0, 0, 12, 72},    {1, 100, 18, 90},  {2, 200, 24, 108},
        {3, 300, 36, 126}, {9, 900, 42, 144}, {15, 906, 48, 180},
    };
    for (size_t i = 0; i < KILL_LEVELS; i++)
        levels[i] =
            (KillLevel){minfree_pages(settings->ram_mb, table[i].small_mb, table[i].large_mb),
                        on_scale(settings->release, (Rank){.oom_adj = table[i].oom_adj,
                                                           .score_adj = table[i].score_adj})};
}
