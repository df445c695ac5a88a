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
    for (uint32_t to = (span.start + 1) / 2; moment_before(to) < span.end; to++)
        for (const Edge *edge = webs->draft->edges_in[to]; edge != NULL; edge = edge->next_in)
            if (edge->is_thrown)
                join(webs, moment_before(to), moment_before(edge->from));
            else if (edge->from + 1 != to)
                join(webs, moment_before(to), moment_after(edge->from));
}

static uint32_t moment_of(const Mention *mention)
{
    return mention->kind == MENTION_WRITE ? moment_after(mention->operation)
                                          : moment_before(mention->operation);
}

// The mentions of one scope lie together, and share a cell.
static void join_scopes(const Webs *webs)
{
    const Mention *mentions = webs->value.mentions;
    for (uint32_t i = 1; i < webs->value.mention_count; i++)
        if (mentions[i].cell == mentions[i - 1].cell)
            join(webs, moment_of(&mentions[i]), moment_of(&mentions[i - 1]));
}

// The web that is live on entry stays the parameter.
static void rename_webs(const Webs *webs, Value original)
{
    Draft *draft = webs->draft;
    Value *names = arena_allocate(&draft->arena, webs->value.span_count, sizeof(Value));
    if (webs->value.spans[0].start == 0)
        names[web_of_span(webs, 0)] = original;
    for (uint32_t i = 0; i < webs->value.mention_count; i++) {
        Value *name = &names[web_at(webs, moment_of(&webs->value.mentions[i]))];
        if (*name == NO_VALUE) {
            *name = draft_new_value(draft, webs->value.letter);
            draft_value(draft, *name)->is_local = webs->value.is_local;
        }
        *webs->value.mentions[i].cell = *name;
    }
}

static void split(Draft *draft, Value value)
{
    Webs webs = {draft, *draft_value(draft, value), NULL};
    webs.parents = arena_allocate(&draft->arena, webs.value.span_count, sizeof(uint32_t));
    for (uint32_t span = 0; span < webs.value.span_count; span++)
        webs.parents[span] = span;
    for (uint32_t span = 0; span < webs.value.span_count; span++)
        join_along_edges(&webs, webs.value.spans[span]);
    join_scopes(&webs);
    rename_webs(&webs, value);
}

// A scope that has no mention, because it is all one store, would be left with the old name.
static void close_unmentioned_scopes(Draft *draft)
{
    VECTOR_FOR_EACH (scope, &draft->scopes) {
        while (scope->start < scope->end && liveness_span_at(draft_value(draft, scope->value),
                                                             moment_before(scope->start)) == NULL)
            scope->start++;
    }
}

void webs_split(Draft *draft)
{
    liveness_find(draft);
    close_unmentioned_scopes(draft);
    size_t count = draft->values.count;
    for (Value value = 1; value < count; value++)
        if (draft_value(draft, value)->span_count > 1)
            split(draft, value);
}
