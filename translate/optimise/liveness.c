#include "translate/optimise/liveness.h"

#include "translate/optimise/flow.h"

typedef struct {
    Draft *draft;
    uint32_t run;        // The one in hand, counting from 1.
    uint32_t *needed_in; // For each value, the run in which its next mention needs it.
} Survey;

static void mention(Survey *survey, Value value, uint32_t operation, MentionKind kind)
{
    ValueInfo *info = draft_value(survey->draft, value);
    Mention *first = arena_take(&survey->draft->arena, sizeof *first);
    *first = (Mention){operation, kind, info->mentions};
    info->mentions = first;
    survey->needed_in[value] = kind == MENTION_WRITE ? 0 : survey->run;
}

// Liveness spreads backwards, so a root that is needed later in its run needs no mention here.
static void mention_operation(Survey *survey, uint32_t index)
{
    const Operation *operation = draft_at(survey->draft, index);
    if (operation->result != NO_VALUE)
        mention(survey, operation->result, index, MENTION_WRITE);
    for (uint32_t i = 0; i < operation->operand_count; i++)
        mention(survey, operation->operands[i], index, MENTION_READ);
    const Value *roots = operation->roots;
    for (uint32_t i = 0, count = operation->root_count, run = survey->run; i < count; i++)
        if (survey->needed_in[roots[i]] != run)
            mention(survey, roots[i], index, MENTION_KEEP);
}

static void find_mentions(Draft *draft)
{
    VECTOR_FOR_EACH (value, &draft->values) {
        value->scopes = NULL;
        value->mentions = NULL;
        value->span_count = 0;
    }
    Survey survey = {draft, 1,
                     arena_allocate(&draft->arena, draft->values.count, sizeof(uint32_t))};
    for (uint32_t i = draft_length(draft); i-- > 0;) {
        mention_operation(&survey, i);
        survey.run += moments_have(draft->heads, moment_before(i));
    }
    VECTOR_FOR_EACH (scope, &draft->scopes) {
        if (scope->start < scope->end) {
            scope->next = draft_value(draft, scope->value)->scopes;
            draft_value(draft, scope->value)->scopes = scope;
        }
    }
}

// A walk backwards from the places that need one value.
typedef struct {
    Draft *draft;
    Moments *live;
    Span extent;       // Nothing outside it is live.
    uint32_t *pending; // Heads that it is live at, whose ways in are yet to be followed.
    uint32_t pending_count;
    Span *spans;
} Walk;

static inline void mark(Walk *walk, Span span)
{
    moments_add(walk->live, span);
    if (span.start < walk->extent.start)
        walk->extent.start = span.start;
    if (span.end > walk->extent.end)
        walk->extent.end = span.end;
}

// The value is live from here back to the head of the run, or to where that is known already. Its
// writes are marked first, so it stops at them too.
static inline void need_at(Walk *walk, uint32_t moment)
{
    if (moments_have(walk->live, moment))
        return;
    uint32_t start = moments_last_of_either(walk->live, walk->draft->heads, moment);
    if (!moments_have(walk->live, start))
        walk->pending[walk->pending_count++] = operation_at(start);
    mark(walk, (Span){start, moment + 1});
}

static void follow_ways_in(Walk *walk, uint32_t head)
{
    if (draft_falls_into(walk->draft, head))
        need_at(walk, moment_after(head - 1));
    for (const Edge *edge = walk->draft->edges_in[head]; edge != NULL; edge = edge->next_in)
        need_at(walk, edge_departure(edge));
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

// Within one run, the last operation that needs the variable answers for those before it.
static void need_variable(Walk *walk, Value variable, Span stretch)
{
    for (uint32_t i = operation_at(stretch.end + 1); i-- > operation_at(stretch.start + 1);) {
        if (!is_about_to_be_stored(walk->draft, i, variable)) {
            need_at(walk, moment_before(i));
            return;
        }
    }
}

// Takes the scope one stretch at a time, up to the next head or the next moment that is live.
static void need_throughout(Walk *walk, const Scope *scope)
{
    Span rest = {moment_before(scope->start), moment_before(scope->end)};
    while ((rest.start = moments_first(walk->live, rest, false)) < rest.end) {
        Span stretch = {rest.start,
                        moments_first(walk->draft->heads, (Span){rest.start + 1, rest.end}, true)};
        stretch.end = moments_first(walk->live, stretch, true);
        need_variable(walk, scope->value, stretch);
        rest.start = stretch.end;
    }
}

// Also empties `live`, for the next value.
static void collect_spans(Walk *walk, ValueInfo *value)
{
    Span rest = walk->extent;
    while (rest.start < rest.end) {
        uint32_t end = moments_first(walk->live, rest, false);
        walk->spans[value->span_count++] = (Span){rest.start, end};
        rest.start = moments_first(walk->live, (Span){end, rest.end}, true);
    }
    value->spans = arena_copy(&walk->draft->arena, walk->spans, value->span_count, sizeof(Span));
    for (uint32_t word = walk->extent.start / 64; word * 64 < walk->extent.end; word++)
        walk->live[word] = 0;
}

// A result that nothing needs still takes a register, for the moment when it is written.
static void find_spans(Walk *walk, ValueInfo *value)
{
    walk->extent = (Span){UINT32_MAX, 0};
    for (const Mention *at = value->mentions; at != NULL; at = at->next)
        if (at->kind == MENTION_WRITE)
            mark(walk, span_of_moment(mention_moment(at)));
    for (const Mention *at = value->mentions; at != NULL; at = at->next)
        if (at->kind != MENTION_WRITE)
            need_at(walk, mention_moment(at));
    for (const Scope *scope = value->scopes; scope != NULL; scope = scope->next)
        need_throughout(walk, scope);
    while (walk->pending_count > 0)
        follow_ways_in(walk, walk->pending[--walk->pending_count]);
    collect_spans(walk, value);
}

// Most values are written once, and then used within the same run.
static bool find_only_span(Draft *draft, ValueInfo *value)
{
    const Mention *write = value->mentions, *last = write;
    if (value->scopes != NULL || write->kind != MENTION_WRITE)
        return false;
    while (last->next != NULL) {
        last = last->next;
        if (last->kind == MENTION_WRITE)
            return false;
    }
    Span span = {mention_moment(write), mention_moment(last) + 1};
    if (moments_meet(draft->heads, span))
        return false;
    value->spans = arena_copy(&draft->arena, &span, 1, sizeof span);
    value->span_count = 1;
    return true;
}

void liveness_find(Draft *draft)
{
    flow_connect(draft);
    find_mentions(draft);
    uint32_t length = draft_length(draft);
    Walk walk = {.draft = draft,
                 .live = arena_allocate(&draft->arena, moments_words(length), sizeof(Moments)),
                 .pending = arena_take(&draft->arena, length * sizeof(uint32_t)),
                 .spans = arena_take(&draft->arena, length * sizeof(Span))};
    VECTOR_FOR_EACH (value, &draft->values)
        if (value->mentions != NULL ? !find_only_span(draft, value) : value->scopes != NULL)
            find_spans(&walk, value);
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
