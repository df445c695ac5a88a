// The paths through a draft.
#ifndef TRANSLATE_OPTIMISE_FLOW_H
#define TRANSLATE_OPTIMISE_FLOW_H

#include "translate/draft.h"

// Fills in the draft's edges and heads, unless it has them.
void flow_connect(Draft *draft);

// Removes what no path reaches. The JVM lets any instruction reach a handler, but Dalvik only one
// that can throw, so this may take whole handlers.
void flow_remove_unreached(Draft *draft);

// Is the operation before it the only way to this one? The draft has its edges.
bool flow_only_falls_into(const Draft *draft, uint32_t index);

#endif
