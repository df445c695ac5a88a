// The locals and the operand stack, and the operations that are made from them.
#include "translate/lower/lowering.h"

#include <string.h>

static ValueInfo *info(const Lowering *lowering, Value value)
{
    return draft_value(lowering->draft, value);
}

static Value *value_of_kind(LocalValues *values, char letter)
{
    if (letter == 'L')
        return &values->reference;
    return letter_slots(letter) == 2 ? &values->wide : &values->narrow;
}

Value frame_local(Lowering *lowering, uint32_t slot, char letter)
{
    Value *value = value_of_kind(&lowering->local_values[slot], letter);
    if (*value == NO_VALUE) {
        *value = draft_new_value(lowering->draft, letter);
        info(lowering, *value)->is_local = true;
    }
    return *value;
}

static void push_slot(Lowering *lowering, Value value, uint32_t made_by)
{
    lowering->stack[lowering->depth++] = (StackEntry){value, lowering->index, made_by};
}

static void push_made(Lowering *lowering, Value value, uint32_t made_by)
{
    push_slot(lowering, value, made_by);
    if (value != NO_VALUE && value_width(info(lowering, value)) == 2)
        push_slot(lowering, NO_VALUE, NO_INSTRUCTION);
}

void frame_push(Lowering *lowering, Value value)
{
    push_made(lowering, value, NO_INSTRUCTION);
}

Value frame_pop(Lowering *lowering, char letter)
{
    lowering->depth -= letter_slots(letter);
    StackEntry entry = lowering->stack[lowering->depth];
    uint32_t *user = &lowering->draft->folded_into[entry.pushed_by];
    if (*user == 0 && entry.pushed_by < lowering->index)
        *user = lowering->index;
    return entry.value;
}

// `pattern` is such as "ab:bab".
void frame_shuffle(Lowering *lowering, const char *pattern)
{
    StackEntry popped[4];
    uint32_t count = (uint32_t)strcspn(pattern, ":");
    lowering->depth -= count;
    memcpy(popped, &lowering->stack[lowering->depth], count * sizeof *popped);
    for (const char *name = pattern + count + 1; *name != '\0'; name++)
        lowering->stack[lowering->depth++] = popped[*name - 'a'];
}

static bool stack_holds(const Lowering *lowering, Value value)
{
    for (uint32_t i = 0; i < lowering->depth; i++)
        if (lowering->stack[i].value == value)
            return true;
    return false;
}

static void replace_on_stack(Lowering *lowering, Value old, Value new)
{
    for (StackEntry *entry = lowering->stack; entry < lowering->stack + lowering->depth; entry++)
        if (entry->value == old)
            *entry = (StackEntry){new, entry->pushed_by, NO_INSTRUCTION};
}

// In a[i++], the index on the stack is the old i, so that needs a value of its own.
void frame_release(Lowering *lowering, Value local)
{
    if (!stack_holds(lowering, local))
        return;
    Value copy = draft_new_value(lowering->draft, info(lowering, local)->letter);
    lower_move(lowering, copy, local);
    replace_on_stack(lowering, local, copy);
}

static void write_local(Lowering *lowering, Value local, StackEntry stored)
{
    frame_release(lowering, local);
    uint32_t last = draft_length(lowering->draft) - 1;
    if (stored.made_by != NO_INSTRUCTION && stored.made_by == last &&
        last >= lowering->block_operation) {
        draft_at(lowering->draft, last)->result = local;
        replace_on_stack(lowering, stored.value, local);
    } else {
        lower_move(lowering, local, stored.value);
    }
}

void frame_store(Lowering *lowering, uint32_t slot, char letter)
{
    Value value = frame_pop(lowering, letter);
    Value local = value == NO_VALUE ? NO_VALUE : frame_local(lowering, slot, letter);
    if (local != value)
        write_local(lowering, local, lowering->stack[lowering->depth]);

    const Value *locals = lowering->locals;
    if (slot > 0 && locals[slot - 1] != NO_VALUE && info(lowering, locals[slot - 1])->letter == 'J')
        frame_set_local(lowering, slot - 1, NO_VALUE);
    if (letter_slots(letter) == 2)
        frame_set_local(lowering, slot + 1, NO_VALUE);
    frame_set_local(lowering, slot, local);
}

static const Operation *constant_of(const Lowering *lowering, StackEntry entry)
{
    if (entry.made_by == NO_INSTRUCTION)
        return NULL;
    const Operation *maker = draft_at(lowering->draft, entry.made_by);
    return maker->opcode == DALVIK_const ? maker : NULL;
}

bool frame_constant(const Lowering *lowering, uint32_t below, int32_t *constant)
{
    const Operation *maker = constant_of(lowering, lowering->stack[lowering->depth - 1 - below]);
    if (maker != NULL)
        *constant = (int32_t)maker->constant;
    return maker != NULL;
}

Type frame_type(Lowering *lowering, uint32_t below)
{
    while (lowering->flow.index < lowering->index)
        type_flow_step(&lowering->flow);
    return lowering->types[lowering->code->slot_count + lowering->instruction->depth - 1 - below];
}

static bool is_reference(const Lowering *lowering, Value value)
{
    return info(lowering, value)->letter == 'L';
}

// The locals' part of the list seldom changes, so it is kept from one safepoint to the next.
static uint32_t list_local_roots(Lowering *lowering)
{
    if (!lowering->knows_local_roots) {
        lowering->local_root_count = 0;
        for (uint32_t slot = 0; slot < lowering->code->slot_count; slot++)
            if (is_reference(lowering, lowering->locals[slot]))
                lowering->roots[lowering->local_root_count++] = lowering->locals[slot];
    }
    lowering->knows_local_roots = true;
    return lowering->local_root_count;
}

// A constant null keeps nothing alive.
static void list_roots(Lowering *lowering, Operation *operation, uint32_t argument_slots)
{
    uint32_t count = list_local_roots(lowering);
    operation->while_throwing = operation->while_calling = count;
    for (uint32_t i = 0; i < lowering->depth; i++) {
        StackEntry entry = lowering->stack[i];
        if (is_reference(lowering, entry.value) && constant_of(lowering, entry) == NULL)
            lowering->roots[count++] = entry.value;
        if (i < lowering->depth - argument_slots)
            operation->while_calling = count;
    }
    operation->roots = arena_copy(&lowering->draft->arena, lowering->roots, count, sizeof(Value));
    operation->root_count = count;
    lowering->work += count;
}

Operation operation_begin(Lowering *lowering, uint8_t opcode, uint32_t argument_slots)
{
    Operation operation = {.opcode = opcode,
                           .ticks = (lowering->instruction->flags & INSTRUCTION_TICKS) != 0,
                           .origin = lowering->index,
                           .link = lowering->instruction->link};
    operation.is_safepoint = operation.ticks || operation_is(&operation, INSTRUCTION_THROWS);
    if (operation.is_safepoint)
        list_roots(lowering, &operation, argument_slots);
    return operation;
}

void operation_pop(Lowering *lowering, Operation *operation, const char *letters)
{
    uint32_t count = 0;
    while (letters[count] != ':' && letters[count] != '\0')
        count++;
    operation->operand_count = count;
    operation->operands = arena_take(&lowering->draft->arena, count * sizeof(Value));
    while (count-- > 0)
        operation->operands[count] = frame_pop(lowering, letters[count]);
}

void operation_end(Lowering *lowering, Operation *operation, char result)
{
    if (result != 'V') {
        operation->result = draft_new_value(lowering->draft, result);
        push_made(lowering, operation->result, draft_length(lowering->draft));
    }
    VECTOR_PUSH(&lowering->draft->operations, *operation);
}

void lower_move(Lowering *lowering, Value to, Value from)
{
    Draft *draft = lowering->draft;
    VECTOR_PUSH(&draft->operations, draft_move(draft, to, from, lowering->index));
}
