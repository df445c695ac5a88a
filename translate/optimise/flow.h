// The paths through a draft.
#ifndef TRANSLATE_OPTIMISE_FLOW_H
#define TRANSLATE_OPTIMISE_FLOW_H

#include "translate/draft.h"

// Fills in the draft's edges, unless it has them.
void flow_connect(Draft *draft);

// Removes what no path reaches. The JVM lets any instruction reach a handler, but Dalvik only one
// that can throw, so this may take whole handlers.
void flow_remove_unreached(Draft *draft);

// Removes the jumps that have nothing left to jump over. One that ticks always stays.
void flow_shorten_jumps(Draft *draft);

#endif
