// Keys for teaching: search, slides, the projector, editing, and a question from the audience.
#ifndef SIM_LIVE_ROOM_H
#define SIM_LIVE_ROOM_H

#include "sim/live/live.h"

extern const Binding room_bindings[];

// For a view's search: whether `words` occur in `text`, in either case.
bool search_matches(const char *text, const char *words);

#endif
