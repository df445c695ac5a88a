#include "sim/session/search.h"

#include "runtime/threads/scheduler.h"
#include "sim/session/follow.h"

void search_begin(Twin *twin, Traps *traps)
{
    traps_arm(traps, twin->machine);
    traps_check_site(traps);
    traps->hit = (Hit){0};
    twin->traps = traps;
}

static void release_traps(Twin *twin, Traps *traps)
{
    twin->traps = NULL;
    traps_free(traps);
}

// A core's slots can be watched only there, so either twin may be what was searched.
static void hand_back_to_driver(Twin *twin)
{
    if (twin != twin->session->driver)
        follow(twin);
}

static void land_at_or_before(Twin *twin)
{
    hand_back_to_driver(twin);
    if (twin_is_at_stop(twin->session->driver))
        stops_settle(twin->session, HALT_ARRIVED);
    else
        stops_step_back(twin->session);
}

void search_land_before(Twin *twin)
{
    twin->session->rule.gc_steps = twin->session->stepping.gc_steps;
    if (twin == twin->session->driver) {
        stops_step_back(twin->session);
        return;
    }
    replay_seek(twin, until_moment(twin_moment(twin) - 1));
    land_at_or_before(twin);
}

static Halt land(Twin *twin, Hit hit)
{
    Session *session = twin->session;
    replay_seek(twin, until_moment(hit.moment));
    if (hit.is_past) {
        search_land_before(twin);
    } else {
        hand_back_to_driver(twin);
        stops_settle(session, HALT_BREAKPOINT);
    }
    session->landing = (Landing){twin, twin_moment(twin), hit.is_past ? hit.moment : 0};
    return HALT_BREAKPOINT;
}

Halt search_end(Twin *twin, Halt halt)
{
    Hit hit = twin->traps->hit;
    if (hit.breakpoint != NULL)
        twin->session->last_hit = *hit.breakpoint;
    release_traps(twin, twin->traps);
    if (halt == HALT_BREAKPOINT)
        return land(twin, hit);
    hand_back_to_driver(twin);
    return stops_settle(twin->session, halt);
}

static void return_to(Session *session, uint64_t moment)
{
    replay_seek(session->driver, until_moment(moment));
    stops_settle(session, HALT_ARRIVED);
}

Halt search_since(Twin *twin, Traps *traps, uint64_t start, Halt halt)
{
    Session *session = twin->session;
    uint64_t present = twin_moment(session->driver), end = twin_moment(twin);
    replay_seek(twin, until_moment(start));
    session->is_interrupted = false;
    search_begin(twin, traps);
    Halt found = replay_run(twin, until_moment(end));
    if (found == HALT_BREAKPOINT || found == HALT_INTERRUPTED)
        return search_end(twin, found);
    release_traps(twin, traps);
    return_to(session, present);
    return halt;
}

// The highest frame that a trap is tied to, or none if any trap works in every frame.
static Point highest_frame(const Traps *traps)
{
    Point highest = {0};
    VECTOR_FOR_EACH (trap, &traps->traps) {
        if (trap->frame.method == NULL)
            return (Point){0};
        if (trap->frame.height >= highest.height)
            highest = trap->frame;
    }
    return highest;
}

// In a recursive method, traps for one frame would stop the fast loop in all those above it.
static Halt advance_below(Twin *twin, Point ceiling, uint64_t end)
{
    RunLimits limits = until_moment(end);
    limits.thread = thread_find(twin->machine, ceiling.thread_number);
    if (limits.thread != NULL)
        limits.frame = lowest_frame_above(twin->machine, limits.thread, ceiling.height);
    if (limits.frame == NULL)
        return twin_advance(twin, limits);
    traps_set_sites(twin->traps, false);
    Halt halt = twin_advance(twin, limits);
    traps_set_sites(twin->traps, true);
    return halt;
}

// Replays from a checkpoint to `end`, and keeps the last hit that came before `present`.
static Halt scan(Twin *twin, uint64_t end, uint64_t present, Hit *last)
{
    Traps *traps = twin->traps;
    traps_reset(traps);
    traps_check_site(traps);
    for (;;) {
        if (traps->hit.breakpoint != NULL && (traps->hit.is_past || traps->hit.moment < present))
            *last = traps->hit;
        traps->hit = (Hit){0};
        if (twin->session->is_interrupted)
            return HALT_INTERRUPTED;
        if (twin_moment(twin) >= end)
            return HALT_ARRIVED;
        Halt halt = advance_below(twin, highest_frame(traps), end);
        if (halt != HALT_ARRIVED && halt != HALT_BREAKPOINT)
            return HALT_ARRIVED;
    }
}

// The stretches between checkpoints are searched latest first.
static Halt find_last_hit(Twin *twin, Hit *hit)
{
    uint64_t present = twin_moment(twin);
    for (uint64_t end = present; end > replay_start(twin);) {
        Horizon horizon = horizon_at(twin->core, end - 1);
        twin_restore(twin, history_find(&twin->session->history, horizon));
        uint64_t start = twin_moment(twin);
        if (scan(twin, end, present, hit) == HALT_INTERRUPTED)
            return HALT_INTERRUPTED;
        if (hit->breakpoint != NULL)
            return HALT_BREAKPOINT;
        end = start;
    }
    return HALT_NOT_FOUND;
}

Halt search_backwards(Twin *twin, Traps *traps)
{
    Session *session = twin->session;
    uint64_t present = twin_moment(session->driver);
    if (traps->traps.count == 0)
        return HALT_NOT_FOUND;
    search_begin(twin, traps);
    Hit hit = {0};
    Halt halt = find_last_hit(twin, &hit);
    if (halt == HALT_BREAKPOINT) {
        traps->hit = hit;
        return search_end(twin, halt);
    }
    release_traps(twin, traps);
    return_to(session, present);
    return halt;
}

Halt search_both_backwards(Twin *driver, Traps *traps, Traps *others)
{
    Session *session = driver->session;
    uint64_t present = twin_moment(driver);
    Halt halt = search_backwards(driver, traps);
    if (others->traps.count == 0 || halt == HALT_INTERRUPTED) {
        traps_free(others);
        return halt;
    }
    uint64_t found = twin_moment(driver);
    Landing landing = session->landing;
    Breakpoint hit = session->last_hit;
    return_to(session, present);
    Halt other_halt = search_backwards(driver->other, others);
    bool is_later = other_halt == HALT_BREAKPOINT && twin_moment(driver) > found;
    if (halt == HALT_NOT_FOUND || other_halt == HALT_INTERRUPTED || is_later)
        return other_halt;
    return_to(session, found);
    session->landing = landing;
    session->last_hit = hit;
    return halt;
}
