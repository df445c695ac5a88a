#include "translate/emit/registers.h"

#include "translate/optimise/liveness.h"
#include "vm-register/encode.h"

typedef struct {
    Value value;
    uint64_t rank; // The lowest chooses first.
} Candidate;

// The values that need a register, in the order in which they choose.
typedef struct {
    Value *items;
    uint32_t count;
} Queue;

static bool needs_low_registers(const Draft *draft, const Operation *operation)
{
    if (operation_has_arguments(operation))
        return operation->operand_count > 1 && !operation_needs_range(draft, operation);
    return operation->opcode != DALVIK_move && operation->opcode != DALVIK_const &&
           register_operand_limit(operation->opcode, 0) < LOW_REGISTERS;
}

// How many moves it would cost to live in a high register.
static uint32_t count_low_uses(const Draft *draft, const ValueInfo *value)
{
    uint32_t count = 0;
    for (const Mention *at = value->mentions; at != NULL; at = at->next)
        count +=
            at->kind != MENTION_KEEP && needs_low_registers(draft, draft_at(draft, at->operation));
    return count;
}

// How long it would hold a low register, for each move that this saves. Any use counts a little,
// since the short forms of moves, constants and operators want low registers too.
static uint64_t rank_by_need(const Draft *draft, const ValueInfo *value)
{
    uint64_t moments = 0;
    for (uint32_t i = 0; i < value->span_count; i++)
        moments += value->spans[i].end - value->spans[i].start;
    uint64_t need = 16 * (uint64_t)count_low_uses(draft, value) + 1;
    for (const Mention *at = value->mentions; at != NULL; at = at->next)
        need += at->kind != MENTION_KEEP;
    return 1024 * moments * value_width(value) / need;
}

static int compare_candidates(const void *left, const void *right)
{
    const Candidate *a = left;
    const Candidate *b = right;
    if (a->rank != b->rank)
        return a->rank < b->rank ? -1 : 1;
    return (a->value > b->value) - (a->value < b->value);
}

static bool needs_register(const ValueInfo *value)
{
    return value->span_count > 0 && !value->is_parameter;
}

// Taking values in the order of their birth packs them tightest. This is a counting sort.
static Queue queue_by_birth(Draft *draft)
{
    uint32_t moments = moment_before(draft_length(draft));
    uint32_t *born_before = arena_allocate(&draft->arena, moments + 1, sizeof *born_before);
    VECTOR_FOR_EACH (value, &draft->values)
        if (needs_register(value))
            born_before[value->spans[0].start + 1]++;
    for (uint32_t moment = 0; moment < moments; moment++)
        born_before[moment + 1] += born_before[moment];
    Queue queue = {arena_allocate(&draft->arena, born_before[moments], sizeof(Value)),
                   born_before[moments]};
    for (Value value = 1; value < draft->values.count; value++)
        if (needs_register(draft_value(draft, value)))
            queue.items[born_before[draft_value(draft, value)->spans[0].start]++] = value;
    return queue;
}

static void reorder_by_need(Draft *draft, Queue queue)
{
    Candidate *candidates = arena_allocate(&draft->arena, queue.count, sizeof *candidates);
    for (uint32_t i = 0; i < queue.count; i++)
        candidates[i] =
            (Candidate){queue.items[i], rank_by_need(draft, draft_value(draft, queue.items[i]))};
    qsort(candidates, queue.count, sizeof *candidates, compare_candidates);
    for (uint32_t i = 0; i < queue.count; i++)
        queue.items[i] = candidates[i].value;
}

// How many of an operation's first operands would shorten it by sharing the result's register.
static uint32_t count_sharers(const Operation *operation)
{
    if (opcode_is_commutative(operation->opcode))
        return 2;
    return operation->opcode == DALVIK_move || opcode_has_2addr_form(operation->opcode);
}

static uint32_t choose_home(const Draft *draft, const Occupancy *occupancy, uint32_t lowest,
                            const ValueInfo *value)
{
    for (const Mention *at = value->mentions; at != NULL; at = at->next) {
        const Operation *operation = draft_at(draft, at->operation);
        for (uint32_t i = 0; at->kind == MENTION_WRITE && i < count_sharers(operation); i++) {
            uint32_t home = draft_value(draft, operation->operands[i])->home;
            if (home < LOW_REGISTERS && occupancy_allows(occupancy, home, claim_of(value)))
                return home;
        }
    }
    return occupancy_first_fit(occupancy, lowest, claim_of(value));
}

// Gives up once they take more than `most` registers.
static bool place_values(Draft *draft, Occupancy *occupancy, Queue queue, uint32_t lowest,
                         uint32_t most)
{
    for (uint32_t i = 0; i < queue.count && occupancy->register_count <= most; i++) {
        ValueInfo *value = draft_value(draft, queue.items[i]);
        if (value->home != NO_REGISTER) // It has settled in the range of a call.
            continue;
        value->home = choose_home(draft, occupancy, lowest, value);
        occupancy_take(occupancy, value->home, claim_of(value));
    }
    return occupancy->register_count <= most;
}

static void place_parameters(Draft *draft, uint32_t first)
{
    VECTOR_FOR_EACH (value, &draft->values)
        if (value->is_parameter)
            value->home = first + value->parameter_slot;
    draft->register_count = first + draft->source->method->argument_slots;
}

static bool try_layout(Draft *draft, Queue queue, uint32_t reserved, uint32_t most)
{
    VECTOR_FOR_EACH (value, &draft->values)
        value->home = NO_REGISTER;
    VECTOR_FOR_EACH (operation, &draft->operations)
        operation->operand_registers = NULL;
    Occupancy occupancy = occupancy_create(draft, reserved);
    range_calls_place(draft, &occupancy, reserved);
    bool fits = place_values(draft, &occupancy, queue, reserved, most);
    place_parameters(draft, occupancy.register_count);
    fits = fits && operands_stage(draft, &occupancy);
    occupancy_free(&occupancy);
    return fits;
}

// No instruction stages more words than a list of arguments has, so the last layout always fits.
void registers_assign(Draft *draft)
{
    liveness_find(draft);
    Queue queue = queue_by_birth(draft);
    uint32_t arguments = draft->source->method->argument_slots;
    if (arguments <= LOW_REGISTERS && try_layout(draft, queue, 0, LOW_REGISTERS - arguments))
        return;
    reorder_by_need(draft, queue);
    for (uint32_t reserved = 0; reserved <= MAX_LIST_ARGUMENTS; reserved++)
        if (try_layout(draft, queue, reserved, UINT32_MAX))
            return;
}

// While it is being copied, a parameter is still shown where it arrived.
static void split_entry_scopes(Draft *draft, uint32_t copy_count)
{
    for (size_t i = 0, count = draft->scopes.count; i < count; i++) {
        Scope scope = draft->scopes.items[i];
        for (uint32_t n = 0; scope.start == 0 && n < copy_count; n++) {
            const Operation *copy = draft_at(draft, n);
            if (copy->result != scope.value || scope.end <= copy_count)
                continue;
            draft->scopes.items[i].start = copy_count;
            VECTOR_PUSH(&draft->scopes,
                        (Scope){0, copy_count, copy->operands[0], scope.variable, NULL});
        }
    }
}

bool registers_copy_parameters(Draft *draft)
{
    size_t value_count = draft->values.count;
    Value *copies = arena_allocate(&draft->arena, value_count, sizeof(Value));
    for (Value value = 1; value < value_count; value++) {
        const ValueInfo *info = draft_value(draft, value);
        if (!info->is_parameter || liveness_span_at(info, 0) == NULL ||
            count_low_uses(draft, info) < 2)
            continue;
        Value copy = copies[value] = draft_new_value(draft, info->letter);
        draft_plan_insertion(draft, (Insertion){0, true, draft_move(draft, copy, value, 0)});
    }
    uint32_t copy_count = (uint32_t)draft->insertions.count;
    draft_replace_values(draft, copies);
    draft_insert(draft);
    split_entry_scopes(draft, copy_count);
    return copy_count > 0;
}
