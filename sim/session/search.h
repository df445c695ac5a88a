// Runs to where a trap springs, forwards or backwards, and ends the move there.
#ifndef SIM_SESSION_SEARCH_H
#define SIM_SESSION_SEARCH_H

#include "sim/session/stops.h"

// Arms the traps where the twin stands. What is there already does not spring them.
void search_begin(Twin *twin, Traps *traps);
// Frees the traps and ends the move: on HALT_BREAKPOINT, at what sprang one.
Halt search_end(Twin *twin, Halt halt);

// Finds the last time that one of the traps sprang, and frees them. If none ever did, the session
// stays where it is, with HALT_NOT_FOUND.
Halt search_backwards(Twin *twin, Traps *traps);

// Ends the move at the stop before the one step that took `twin` to its present moment.
void search_land_before(Twin *twin);

#endif
