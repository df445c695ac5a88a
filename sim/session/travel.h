// Takes a session to a place in time, however far away and in either direction.
#ifndef SIM_SESSION_TRAVEL_H
#define SIM_SESSION_TRAVEL_H

#include "sim/session/breakpoints.h"
#include "sim/session/moves.h"

// Past the end of the program, it stops there. Breakpoints are ignored here and below.
Halt session_go_to_position(Session *session, uint64_t position);

// `where` is spelled as for --at: 120 is a position, Sum.java:12 the first time that line is
// reached, Sum.java:12#3 the third time, and gc:2 the beginning of the second collection.
// HALT_NOT_FOUND comes with an error that says why.
Halt session_go_to(Session *session, const char *where, Error *error);

// Both go back to just before the instruction that did it, or the call of the library that did.
Halt session_go_to_write(Session *session, Location location);
Halt session_go_to_allocation(Session *session, uint32_t object_serial);

// An exact place to come back to, also inside the library or a collection.
typedef struct {
    uint64_t moment;
} Bookmark;

Bookmark session_bookmark(const Session *session);
Halt session_go_to_bookmark(Session *session, Bookmark bookmark);

// Drops what lies after the present, with the choices of thread that were made there.
void session_forget_future(Session *session);

#endif
