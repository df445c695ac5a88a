// Removes a move by making its two values one (Chaitin, 1981). That is safe unless they
// *interfere*: unless one is changed while the other is live.
#include "translate/optimise/liveness.h"
#include "translate/optimise/passes.h"

#include <string.h>

// Checking a group takes time for each member, so none may grow without end.
enum { MAX_GROUP_SIZE = 256 };

// Values that will become one, as a ring.
typedef struct {
    Value leader, next;
    uint32_t size; // In the leader.
} Member;

typedef struct {
    Draft *draft;
    Member *members;
} Groups;

// After check-cast, the verifier knows the register only as the class that it was cast to. Those
// who read the original must find that at least as good as what they had.
static bool cast_narrows(const Draft *draft, const Operation *cast)
{
    Symbol from = cast->cast_from;
    Symbol to = cast->link->class_name;
    if (from == NULL)
        return false;
    if (from == to || strcmp(from, "java/lang/Object") == 0)
        return true;
    if (from[0] == '[' || to[0] == '[')
        return false;
    Error missing = {0};
    const Class *known = class_table_find(draft->table, from, &missing);
    const Class *wanted = known == NULL ? NULL : class_table_find(draft->table, to, &missing);
    return wanted != NULL && (class_is_interface(known) || class_extends(wanted, known));
}

static bool disturbs(const Groups *groups, const Mention *mention, Value other)
{
    const Operation *operation = draft_at(groups->draft, mention->operation);
    bool is_cast = mention->kind == MENTION_READ && operation->opcode == DALVIK_check_cast;
    if (mention->kind != MENTION_WRITE && !is_cast)
        return false;
    if (!liveness_span_at(draft_value(groups->draft, other), moment_after(mention->operation)))
        return false;
    if (is_cast) // The operation before it made its copy.
        return operation[-1].operands[0] != other || !cast_narrows(groups->draft, operation);
    if (operation->opcode != DALVIK_move)
        return true;
    Value source = groups->members[operation->operands[0]].leader;
    return source != groups->members[other].leader &&
           source != groups->members[operation->result].leader;
}

static bool value_disturbs(const Groups *groups, Value value, Value other)
{
    for (const Mention *at = draft_value(groups->draft, value)->mentions; at != NULL; at = at->next)
        if (disturbs(groups, at, other))
            return true;
    return false;
}

static bool overlap(const ValueInfo *a, const ValueInfo *b)
{
    return a->spans[0].start < b->spans[b->span_count - 1].end &&
           b->spans[0].start < a->spans[a->span_count - 1].end;
}

static bool values_interfere(const Groups *groups, Value a, Value b)
{
    return overlap(draft_value(groups->draft, a), draft_value(groups->draft, b)) &&
           (value_disturbs(groups, a, b) || value_disturbs(groups, b, a));
}

static bool groups_interfere(const Groups *groups, Value first, Value second)
{
    Value a = first;
    do {
        Value b = second;
        do {
            if (values_interfere(groups, a, b))
                return true;
            b = groups->members[b].next;
        } while (b != second);
        a = groups->members[a].next;
    } while (a != first);
    return false;
}

// A register is shown with one name, so two variables are never made one.
static bool has_identity(const Groups *groups, Value leader)
{
    const ValueInfo *value = draft_value(groups->draft, leader);
    return value->scopes != NULL || value->is_parameter;
}

static void merge(const Groups *groups, Value leader, Value joiner)
{
    Member *members = groups->members;
    for (Value value = joiner; members[value].leader != leader; value = members[value].next)
        members[value].leader = leader;
    members[leader].size += members[joiner].size;
    Value after_leader = members[leader].next;
    members[leader].next = members[joiner].next;
    members[joiner].next = after_leader;
}

static bool coalesce(const Groups *groups, const Operation *move)
{
    Value to = groups->members[move->result].leader;
    Value from = groups->members[move->operands[0]].leader;
    if (to == from)
        return true;
    if ((has_identity(groups, to) && has_identity(groups, from)) ||
        groups->members[to].size + groups->members[from].size > MAX_GROUP_SIZE ||
        groups_interfere(groups, to, from))
        return false;
    if (has_identity(groups, from))
        merge(groups, from, to);
    else
        merge(groups, to, from);
    return true;
}

void moves_coalesce(Draft *draft)
{
    if (draft_count(draft, DALVIK_move) == 0)
        return;
    liveness_find(draft);
    size_t count = draft->values.count;
    Groups groups = {draft, arena_allocate(&draft->arena, count, sizeof(Member))};
    for (Value value = 1; value < count; value++)
        groups.members[value] = (Member){value, value, 1};
    VECTOR_FOR_EACH (operation, &draft->operations)
        operation->is_removed = operation->opcode == DALVIK_move && coalesce(&groups, operation);

    Value *leaders = arena_allocate(&draft->arena, count, sizeof(Value));
    for (Value value = 1; value < count; value++)
        leaders[value] = groups.members[value].leader;
    draft_replace_values(draft, leaders);
    draft_compact(draft);
}
