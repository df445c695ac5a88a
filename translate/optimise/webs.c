// javac uses one slot for many variables, and they need not all get the same register. So a value
// is split into its *webs*: the groups of spans that some path, or some variable, joins.
#include "translate/optimise/liveness.h"
#include "translate/optimise/passes.h"

// Union-find over the spans of one value.
typedef struct {
    Draft *draft;
    ValueInfo value;
    uint32_t *parents;
} Webs;

static uint32_t web_of_span(const Webs *webs, uint32_t span)
{
    uint32_t *parents = webs->parents;
    while (parents[span] != span) {
        parents[span] = parents[parents[span]]; // Halves the path, for the next search.
        span = parents[span];
    }
    return span;
}

static uint32_t web_at(const Webs *webs, uint32_t moment)
{
    const Span *span = liveness_span_at(&webs->value, moment);
    return web_of_span(webs, (uint32_t)(span - webs->value.spans));
}

static void join(const Webs *webs, uint32_t moment, uint32_t other_moment)
{
    uint32_t web = web_at(webs, moment);
    webs->parents[web] = web_at(webs, other_moment);
}

static void join_along_edges(const Webs *webs, Span span)
{
    const Draft *draft = webs->draft;
    for (; (span.start = moments_first(draft->heads, span, true)) < span.end; span.start++)
        for (const Edge *edge = draft->edges_in[operation_at(span.start)]; edge != NULL;
             edge = edge->next_in)
            join(webs, span.start, edge_departure(edge));
}

// A variable keeps one register throughout its scope, which starts where it is live.
static void join_within_scope(const Webs *webs, const Scope *scope)
{
    if (scope->start == scope->end)
        return;
    uint32_t start = moment_before(scope->start);
    const Span *end = webs->value.spans + webs->value.span_count;
    for (const Span *span = liveness_span_at(&webs->value, start);
         span < end && span->start <= moment_before(scope->end - 1); span++)
        join(webs, span->start, start);
}

// The web that is live on entry stays the parameter.
static Value *name_spans(const Webs *webs, Value original)
{
    Draft *draft = webs->draft;
    Value *names = arena_allocate(&draft->arena, webs->value.span_count, sizeof(Value));
    if (webs->value.spans[0].start == 0)
        names[web_of_span(webs, 0)] = original;
    for (const Mention *at = webs->value.mentions; at != NULL; at = at->next) {
        Value *name = &names[web_at(webs, mention_moment(at))];
        if (*name == NO_VALUE) {
            *name = draft_new_value(draft, webs->value.letter);
            draft_value(draft, *name)->is_local = webs->value.is_local;
        }
    }
    for (uint32_t span = 0; span < webs->value.span_count; span++)
        names[span] = names[web_of_span(webs, span)];
    return names;
}

// Returns the new name of each of the value's spans.
static const Value *split(Draft *draft, Value value)
{
    Webs webs = {draft, *draft_value(draft, value), NULL};
    webs.parents = arena_allocate(&draft->arena, webs.value.span_count, sizeof(uint32_t));
    for (uint32_t span = 0; span < webs.value.span_count; span++)
        webs.parents[span] = span;
    for (uint32_t span = 0; span < webs.value.span_count; span++)
        join_along_edges(&webs, webs.value.spans[span]);
    for (const Scope *scope = webs.value.scopes; scope != NULL; scope = scope->next)
        join_within_scope(&webs, scope);
    return name_spans(&webs, value);
}

// For one value: its next span, and that span's new name. NULL when it keeps its own.
typedef struct {
    const Span *span;
    const Value *name;
} Renaming;

// Moments only go forwards.
static void rename_at(Renaming *renamings, Value *values, uint32_t count, uint32_t moment)
{
    for (Value *value = values; value < values + count; value++) {
        Renaming *renaming = &renamings[*value];
        if (renaming->name == NULL)
            continue;
        for (; renaming->span->end <= moment; renaming->span++)
            renaming->name++;
        *value = *renaming->name;
    }
}

static void rename_all(Draft *draft, Renaming *renamings)
{
    VECTOR_FOR_EACH (scope, &draft->scopes) {
        Renaming first = renamings[scope->value];
        if (first.name != NULL && scope->start < scope->end)
            scope->value = first.name[liveness_span_at(draft_value(draft, scope->value),
                                                       moment_before(scope->start)) -
                                      first.span];
    }
    for (uint32_t i = 0; i < draft_length(draft); i++) {
        Operation *operation = draft_at(draft, i);
        rename_at(renamings, operation->operands, operation->operand_count, moment_before(i));
        rename_at(renamings, operation->roots, operation->root_count, moment_before(i));
        rename_at(renamings, &operation->result, 1, moment_after(i));
    }
}

// A scope that begins with a store has nothing to show until that is done.
static void start_scopes_when_live(Draft *draft)
{
    VECTOR_FOR_EACH (scope, &draft->scopes) {
        while (scope->start < scope->end && liveness_span_at(draft_value(draft, scope->value),
                                                             moment_before(scope->start)) == NULL)
            scope->start++;
    }
}

static bool writes_local(const Draft *draft)
{
    VECTOR_FOR_EACH (operation, &draft->operations)
        if (draft_value(draft, operation->result)->is_local)
            return true;
    return false;
}

bool webs_split(Draft *draft)
{
    if (!draft->has_paths && !writes_local(draft)) // Then no value has a second span.
        return false;
    liveness_find(draft);
    start_scopes_when_live(draft);
    size_t count = draft->values.count;
    Renaming *renamings = arena_allocate(&draft->arena, count, sizeof *renamings);
    for (Value value = 1; value < count; value++) {
        if (draft_value(draft, value)->span_count > 1) {
            renamings[value].span = draft_value(draft, value)->spans;
            renamings[value].name = split(draft, value);
        }
    }
    rename_all(draft, renamings);
    return true;
}
