#include "sim/session/replay.h"

#include "sim/session/follow.h"

void replay_begin(Session *session, bool by_both)
{
    session->rule = session->stepping;
    session->rule.is_alone &= !by_both && session->lead->other != NULL;
    session->driver = session->rule.is_alone ? &session->twins[session->rule.core] : session->lead;
    session->is_interrupted = false;
    session->last_beat_ns = 0;
}

void replay_follow(Twin *twin)
{
    if (!twin->session->rule.is_alone)
        follow(twin);
}

static const Checkpoint *checkpoint_before(const Twin *twin, uint64_t moment, uint64_t position)
{
    return history_find(&twin->session->history, (Horizon){twin->core, moment, position, false});
}

static uint64_t moment_of(const Checkpoint *checkpoint, const Twin *twin)
{
    return image_moment(&checkpoint->images[twin->core]);
}

uint64_t replay_start(const Twin *twin)
{
    return moment_of(twin->session->history.checkpoints.items[0], twin);
}

void replay_checkpoint(Twin *twin)
{
    Session *session = twin->session;
    Machine *machines[CORE_COUNT] = {0};
    const Output *outputs[CORE_COUNT] = {0};
    bool has_both = twin == session->lead && !session->rule.is_alone;
    if (has_both)
        follow(twin);
    for (CoreKind core = 0; core < CORE_COUNT; core++) {
        if (core == twin->core || has_both) {
            machines[core] = session->twins[core].machine;
            outputs[core] = &session->twins[core].output;
        }
    }
    history_add(&session->history, machines, outputs);
    twin->checkpoint_moment = twin_moment(twin);
}

// The last attempt counts too, as a machine that is too large to save stays so for a while.
static void checkpoint_if_further_than(Twin *twin, uint64_t moments)
{
    uint64_t now = twin_moment(twin);
    if (now - twin->checkpoint_moment < moments)
        return;
    twin->checkpoint_moment = moment_of(checkpoint_before(twin, now, NO_LIMIT), twin);
    if (now - twin->checkpoint_moment >= moments)
        replay_checkpoint(twin);
}

void replay_keep_history(Twin *twin)
{
    checkpoint_if_further_than(twin, twin->session->history.interval);
}

Halt replay_advance(Twin *twin, RunLimits limits)
{
    if (twin->session->is_interrupted)
        return HALT_INTERRUPTED;
    replay_keep_history(twin);
    return twin_advance(twin, limits);
}

// One call of the library may run for minutes, and need not be replayed to find its end.
static void skip_library(Twin *twin, RunLimits limits)
{
    if (twin->traps != NULL || limits.stop_at_pause || twin_counts(twin)->own != limits.position)
        return;
    const Checkpoint *checkpoint = checkpoint_before(twin, limits.moment, limits.position);
    if (moment_of(checkpoint, twin) > twin_moment(twin) + 4 * NEAR_MOMENTS)
        twin_restore(twin, checkpoint);
}

static bool is_new_ground(const Twin *twin)
{
    return twin == twin->session->driver && twin_moment(twin) >= twin->furthest_moment;
}

Halt replay_run(Twin *twin, RunLimits limits)
{
    Halt halt = HALT_ARRIVED;
    while (halt == HALT_ARRIVED && !twin_has_reached(twin, limits)) {
        skip_library(twin, limits);
        bool may_stop = is_new_ground(twin) || twin->traps != NULL;
        halt = may_stop ? replay_advance(twin, limits) : twin_advance(twin, limits);
    }
    return halt;
}

// Goes seven eighths of the way, again and again, and so leaves checkpoints ever nearer the end.
static Halt approach(Twin *twin, RunLimits limits)
{
    bool by_moment = limits.moment != NO_LIMIT;
    uint64_t target = by_moment ? limits.moment : limits.position;
    for (;;) {
        uint64_t now = by_moment ? twin_moment(twin) : twin_counts(twin)->own;
        if (now >= target || target - now < (by_moment ? NEAR_MOMENTS : 8))
            return replay_run(twin, limits);
        uint64_t stage = target - (target - now) / 8;
        Halt halt = replay_run(twin, by_moment ? until_moment(stage) : until_position(stage));
        if (halt != HALT_ARRIVED)
            return halt;
        checkpoint_if_further_than(twin, NEAR_MOMENTS);
    }
}

Halt replay_seek(Twin *twin, RunLimits limits)
{
    // A position has many moments, and is reached at the first with an own instruction next.
    bool by_moment = limits.moment != NO_LIMIT;
    uint64_t position = by_moment ? NO_LIMIT : limits.position - 1;
    const Checkpoint *checkpoint =
        checkpoint_before(twin, limits.position == 0 ? 0 : limits.moment, position);
    bool is_past =
        by_moment ? twin_moment(twin) > limits.moment : twin_counts(twin)->own >= limits.position;
    if (is_past || moment_of(checkpoint, twin) > twin_moment(twin) + NEAR_MOMENTS)
        twin_restore(twin, checkpoint);
    return approach(twin, limits);
}

void replay_discard_future(Session *session)
{
    session->era++;
    for (CoreKind core = 0; core < CORE_COUNT; core++) {
        Twin *twin = &session->twins[core];
        if (twin->machine == NULL)
            continue;
        uint64_t now = twin->furthest_moment = twin_moment(twin);
        history_discard_after(&session->history, core, now);
        while (twin->choices.count > 0 &&
               twin->choices.items[twin->choices.count - 1].moment >= now)
            twin->choices.count--;
        twin->output.end = twin->machine->state->output_position;
    }
    record_discard_future(&session->record, session->lead->machine);
    session->parting.has_happened = twins_have_parted(session);
}
