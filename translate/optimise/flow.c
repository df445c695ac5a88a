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

static bool is_silent_goto(const Operation *operation)
{
    return operation->opcode == DALVIK_goto && !operation->ticks;
}

// `if (c) break;` is a test that jumps over a goto. The opposite test does both.
static bool jumps_over_goto(const Draft *draft, uint32_t index)
{
    const Operation *test = draft_at(draft, index);
    if (test->opcode == DALVIK_goto || test->ticks || test->target != index + 2)
        return false;
    const Operation *jump = test + 1;
    return is_silent_goto(jump) && jump->target > index + 1 &&
           draft->edges_in[index + 1]->next_in == NULL;
}

void flow_shorten_jumps(Draft *draft)
{
    flow_connect(draft);
    for (uint32_t i = 0; i < draft_length(draft); i++) {
        Operation *operation = draft_at(draft, i);
        if (!operation_has_target(operation))
            continue;
        if (is_silent_goto(operation) && operation->target == i + 1) {
            operation->is_removed = true;
        } else if (jumps_over_goto(draft, i)) {
            operation->opcode ^= 1; // Each test lies beside its opposite.
            operation->target = operation[1].target;
            operation[1].is_removed = true;
        }
    }
    draft_compact(draft);
}
