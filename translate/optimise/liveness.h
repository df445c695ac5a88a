// Finds where each value is mentioned, and when it is *live*: when some path leads to a mention
// that needs it, with no write on the way.
//
// A value is needed by an operation that reads it, by a safepoint where the JVM's frame still
// holds it, and throughout the scope of a variable that it is.
#ifndef TRANSLATE_OPTIMISE_LIVENESS_H
#define TRANSLATE_OPTIMISE_LIVENESS_H

#include "translate/draft.h"

// The answers are good until the draft next changes.
void liveness_find(Draft *draft);

// The span that holds a moment, or NULL when the value is dead then.
const Span *liveness_span_at(const ValueInfo *value, uint32_t moment);

static inline uint32_t mention_moment(const Mention *mention)
{
    return mention->kind == MENTION_WRITE ? moment_after(mention->operation)
                                          : moment_before(mention->operation);
}

// When control leaves by an edge.
static inline uint32_t edge_departure(const Edge *edge)
{
    return edge->is_thrown ? moment_before(edge->from) : moment_after(edge->from);
}

#endif
