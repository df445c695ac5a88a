#include "translate/optimise/flow.h"

static void add_edge(Draft *draft, uint32_t from, uint32_t to, bool is_thrown)
{
    Edge *edge = arena_allocate(&draft->arena, 1, sizeof *edge);
    *edge = (Edge){from, to, is_thrown, draft->edges_in[to], draft->edges_out[from]};
    draft->edges_in[to] = draft->edges_out[from] = edge;
}

void flow_connect(Draft *draft)
{
    if (draft->edges_in != NULL)
        return;
    draft->edges_in = arena_allocate(&draft->arena, draft_length(draft), sizeof(Edge *));
    draft->edges_out = arena_allocate(&draft->arena, draft_length(draft), sizeof(Edge *));
    for (uint32_t i = 0; i < draft_length(draft); i++) {
        const Operation *operation = draft_at(draft, i);
        if (!operation_is(operation, INSTRUCTION_STOPS))
            add_edge(draft, i, i + 1, false);
        if (operation_has_target(operation))
            add_edge(draft, i, operation->target, false);
        for (uint32_t n = 0; operation->cases != NULL && n < operation->count; n++)
            add_edge(draft, i, operation->cases[n].target, false);
    }
    VECTOR_FOR_EACH (handler, &draft->handlers)
        for (uint32_t i = handler->start; i < handler->end; i++)
            if (operation_is(draft_at(draft, i), INSTRUCTION_THROWS))
                add_edge(draft, i, handler->target, true);
}

static void mark_unreached(Draft *draft)
{
    uint32_t *pending = arena_allocate(&draft->arena, draft_length(draft), sizeof *pending);
    uint32_t pending_count = 1;
    for (uint32_t i = 1; i < draft_length(draft); i++)
        draft_at(draft, i)->is_removed = true;
    while (pending_count > 0) {
        const Edge *edge = draft->edges_out[pending[--pending_count]];
        for (; edge != NULL; edge = edge->next_out) {
            if (draft_at(draft, edge->to)->is_removed)
                pending[pending_count++] = edge->to;
            draft_at(draft, edge->to)->is_removed = false;
        }
    }
}

static bool can_catch(const Draft *draft, const Handler *handler)
{
    for (uint32_t i = handler->start; i < handler->end; i++)
        if (!draft_at(draft, i)->is_removed && operation_is(draft_at(draft, i), INSTRUCTION_THROWS))
            return true;
    return false;
}

void flow_remove_unreached(Draft *draft)
{
    flow_connect(draft);
    mark_unreached(draft);
    size_t kept = 0;
    VECTOR_FOR_EACH (handler, &draft->handlers)
        if (can_catch(draft, handler))
            draft->handlers.items[kept++] = *handler;
    draft->handlers.count = kept;
    draft_compact(draft);
}

bool flow_only_falls_into(const Draft *draft, uint32_t index)
{
    const Edge *edge = draft->edges_in[index];
    return edge != NULL && edge->next_in == NULL && edge->from + 1 == index;
}
