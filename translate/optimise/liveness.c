#include "translate/optimise/liveness.h"

#include "translate/optimise/flow.h"

// With no array to fill, this only counts.
static void mention(Draft *draft, uint32_t operation, MentionKind kind, Value *cell)
{
    ValueInfo *value = draft_value(draft, *cell);
    if (value->mentions != NULL)
        value->mentions[value->mention_count] = (Mention){operation, kind, cell};
    value->mention_count++;
}

static void mention_operation(Draft *draft, uint32_t index)
{
    Operation *operation = draft_at(draft, index);
    for (uint32_t i = 0; i < operation->operand_count; i++)
        mention(draft, index, MENTION_READ, &operation->operands[i]);
    for (uint32_t i = 0; i < operation->root_count; i++)
        mention(draft, index, MENTION_KEEP, &operation->roots[i]);
    if (operation->result != NO_VALUE)
        mention(draft, index, MENTION_WRITE, &operation->result);
}

// In `x = c ? a : b`, each arm may as well write x, so the old x is let go just before the store.
static bool is_about_to_be_stored(const Draft *draft, uint32_t index, Value variable)
{
    const Operation *operation = draft_at(draft, index);
    if (operation->opcode == DALVIK_goto)
        operation = draft_at(draft, operation->target);
    return operation->opcode == DALVIK_move && operation->result == variable &&
           !draft_value(draft, operation->operands[0])->is_local;
}

// Liveness spreads backwards, so only the last of each straight run needs a mention.
static void mention_scope(Draft *draft, Scope *scope)
{
    bool next_keeps_it = false;
    for (uint32_t i = scope->end; i-- > scope->start;) {
        const Operation *operation = draft_at(draft, i);
        bool is_kept = !is_about_to_be_stored(draft, i, scope->value);
        if (is_kept && (!next_keeps_it || operation->result == scope->value ||
                        operation_is(operation, INSTRUCTION_STOPS)))
            mention(draft, i, MENTION_KEEP, &scope->value);
        next_keeps_it = is_kept;
    }
    if (scope->start < scope->end)
        draft_value(draft, scope->value)->is_named = true;
}

static void mention_all(Draft *draft)
{
    for (uint32_t i = 0; i < draft_length(draft); i++)
        mention_operation(draft, i);
    VECTOR_FOR_EACH (scope, &draft->scopes)
        mention_scope(draft, scope);
}

static void find_mentions(Draft *draft)
{
    VECTOR_FOR_EACH (value, &draft->values) {
        value->mentions = NULL;
        value->mention_count = value->span_count = 0;
        value->is_named = false;
    }
    mention_all(draft);
    VECTOR_FOR_EACH (value, &draft->values) {
        if (value->mention_count > 0)
            value->mentions =
                arena_allocate(&draft->liveness_arena, value->mention_count, sizeof(Mention));
        value->mention_count = 0;
    }
    mention_all(draft);
}

// A walk backwards from the mentions of one value.
typedef struct {
    Draft *draft;
    Value value;
    Value *marks; // For each moment, the last value that was found live then.
    Span extent;
    uint32_t *pending; // Operations that it is live before, whose ways in are yet to be followed.
    uint32_t pending_count;
    Span *spans;
} Walk;

static void mark(Walk *walk, uint32_t moment)
{
    walk->marks[moment] = walk->value;
    if (moment < walk->extent.start)
        walk->extent.start = moment;
    if (moment >= walk->extent.end)
        walk->extent.end = moment + 1;
}

static void need_before(Walk *walk, uint32_t operation)
{
    if (walk->marks[moment_before(operation)] == walk->value)
        return;
    mark(walk, moment_before(operation));
    walk->pending[walk->pending_count++] = operation;
}

static void follow_ways_in(Walk *walk, uint32_t operation)
{
    for (const Edge *edge = walk->draft->edges_in[operation]; edge != NULL; edge = edge->next_in) {
        if (!edge->is_thrown)
            mark(walk, moment_after(edge->from));
        if (edge->is_thrown || draft_at(walk->draft, edge->from)->result != walk->value)
            need_before(walk, edge->from);
    }
}

static void collect_spans(Walk *walk, ValueInfo *value)
{
    uint32_t count = 0;
    for (uint32_t moment = walk->extent.start; moment < walk->extent.end; moment++) {
        if (walk->marks[moment] != walk->value)
            continue;
        if (count == 0 || walk->spans[count - 1].end != moment)
            walk->spans[count++].start = moment;
        walk->spans[count - 1].end = moment + 1;
    }
    value->spans = arena_copy(&walk->draft->liveness_arena, walk->spans, count, sizeof(Span));
    value->span_count = count;
}

// A result that nothing needs still takes a register, for the moment when it is written.
static void find_spans(Walk *walk, ValueInfo *value)
{
    walk->extent = (Span){UINT32_MAX, 0};
    for (uint32_t i = 0; i < value->mention_count; i++) {
        if (value->mentions[i].kind == MENTION_WRITE)
            mark(walk, moment_after(value->mentions[i].operation));
        else
            need_before(walk, value->mentions[i].operation);
    }
    while (walk->pending_count > 0)
        follow_ways_in(walk, walk->pending[--walk->pending_count]);
    collect_spans(walk, value);
}

void liveness_find(Draft *draft)
{
    Arena *arena = &draft->liveness_arena;
    arena_free(arena);
    flow_connect(draft);
    find_mentions(draft);
    uint32_t length = draft_length(draft);
    Walk walk = {.draft = draft,
                 .marks = arena_allocate(arena, moment_before(length), sizeof(Value)),
                 .pending = arena_allocate(arena, length, sizeof(uint32_t)),
                 .spans = arena_allocate(arena, length, sizeof(Span))};
    for (walk.value = 1; walk.value < draft->values.count; walk.value++)
        if (draft_value(draft, walk.value)->mention_count > 0)
            find_spans(&walk, draft_value(draft, walk.value));
}

const Span *liveness_span_at(const ValueInfo *value, uint32_t moment)
{
    uint32_t low = 0;
    uint32_t high = value->span_count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (moment < value->spans[middle].start)
            high = middle;
        else if (moment >= value->spans[middle].end)
            low = middle + 1;
        else
            return &value->spans[middle];
    }
    return NULL;
}
