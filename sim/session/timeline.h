// A run at a glance: how deep its calls went, and where it collected, threw and switched threads.
// It covers all that has been seen, also what lies ahead after going back.
#ifndef SIM_SESSION_TIMELINE_H
#define SIM_SESSION_TIMELINE_H

#include "sim/session/session.h"

enum {
    MARK_CALL = 1 << 0,
    MARK_COLLECTION = 1 << 1,
    MARK_EXCEPTION = 1 << 2,
    MARK_SWITCH = 1 << 3,
};

// Calls and depths are exact in a short run, and sampled in a long one.
typedef struct {
    uint64_t position; // The first that it covers.
    uint32_t depth;    // In frames of the program's own.
    unsigned marks;
} TimelineCell;

// The furthest position that has been seen.
uint64_t session_frontier(const Session *session);
// Spreads the positions from 0 to the frontier over `count` cells. Returns the cell of the present.
size_t session_timeline(const Session *session, TimelineCell *cells, size_t count);

#endif
