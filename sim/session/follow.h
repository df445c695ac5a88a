// Keeps the twins in step: one leads, and the other runs for as long as it is behind.
//
// Being behind is judged from the two machines alone. First by ticks, the collector's steps and
// switches of threads, which are the same on both cores; then, between two ticks, by the JVM
// instruction that each is at, or works for. So the follower comes to the same place whether the
// leader got there by one step or by a jump of a billion.
#ifndef SIM_SESSION_FOLLOW_H
#define SIM_SESSION_FOLLOW_H

#include "sim/session/state.h"

// Brings the other twin, if there is one, into step with `leader`.
void follow(Twin *leader);
// Stops short of that, before the follower's next own instruction, which a step must report.
void follow_out_of_library(Twin *leader);
// Whether the follower's next instruction runs when the leader's does.
bool follower_runs_next(const Twin *follower);

bool twins_are_paired(const Session *session);
bool twins_have_parted(const Session *session);

#endif
