// Runs one of a session's machines. Every step that any move takes goes through here, which is what
// makes a replay faithful: recorded choices are made again, and what is new is noted down.
//
// HALT_ARRIVED means only that nothing stands in the way of going on.
#ifndef SIM_SESSION_TWIN_H
#define SIM_SESSION_TWIN_H

#include "sim/session/state.h"

bool twin_start(Twin *twin, MachineOptions options, Error *error);
void twin_free(Twin *twin);

// Runs towards the limits for a millisecond or so, and takes at least one step unless it is there.
Halt twin_advance(Twin *twin, RunLimits limits);
bool twin_has_reached(const Twin *twin, RunLimits limits);
// One step in the observed loop. If a viewer would see the instruction, it joins the last reports.
Halt twin_step(Twin *twin);
bool twin_make_choice_if_due(Twin *twin);           // The two above do this themselves.
uint64_t twin_next_choice_moment(const Twin *twin); // NO_LIMIT for none.
void twin_restore(Twin *twin, const Checkpoint *checkpoint);
// Whether a checkpoint lies so far ahead that restoring it is quicker than running there.
bool twin_gains_by(const Twin *twin, const Checkpoint *checkpoint);

// Whether steps stop at instructions such as this.
bool twin_shows(const Twin *twin, Point point);

static inline RunLimits until_moment(uint64_t moment)
{
    return (RunLimits){.moment = moment, .position = NO_LIMIT, .ticks = NO_LIMIT};
}

static inline RunLimits until_position(uint64_t position)
{
    return (RunLimits){.moment = NO_LIMIT, .position = position, .ticks = NO_LIMIT};
}

#endif
