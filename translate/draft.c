#include "translate/draft.h"

#include <string.h>

void draft_free(Draft *draft)
{
    VECTOR_FREE(&draft->operations);
    VECTOR_FREE(&draft->values);
    VECTOR_FREE(&draft->handlers);
    VECTOR_FREE(&draft->scopes);
    arena_free(&draft->liveness_arena);
    arena_free(&draft->arena);
}

bool draft_refuse(const Draft *draft, Error *error)
{
    const Method *method = draft->source->method;
    return error_set_java(error, "java/lang/VerifyError",
                          "%s.%s is too large to translate: split it into smaller methods",
                          method->owner->name, method->name);
}

char value_letter_for(char letter)
{
    if (letter == 'L' || letter == '[')
        return 'L';
    return letter_slots(letter) == 2 ? 'J' : 'I';
}

Value draft_new_value(Draft *draft, char letter)
{
    if (draft->values.count == NO_VALUE)
        VECTOR_PUSH(&draft->values, (ValueInfo){0});
    VECTOR_PUSH(&draft->values, (ValueInfo){.letter = value_letter_for(letter)});
    return (Value)draft->values.count - 1;
}

Operation draft_move(Draft *draft, Value to, Value from, uint32_t origin)
{
    return (Operation){.opcode = DALVIK_move,
                       .origin = origin,
                       .result = to,
                       .operands = arena_copy(&draft->arena, &from, 1, sizeof from),
                       .operand_count = 1};
}

static void replace(Value *values, uint32_t count, const Value *replacements)
{
    for (uint32_t i = 0; i < count; i++)
        if (replacements[values[i]] != NO_VALUE)
            values[i] = replacements[values[i]];
}

void draft_replace_values(Draft *draft, const Value *replacements)
{
    VECTOR_FOR_EACH (operation, &draft->operations) {
        if (operation->result != NO_VALUE)
            replace(&operation->result, 1, replacements);
        replace(operation->operands, operation->operand_count, replacements);
        replace(operation->roots, operation->root_count, replacements);
    }
    VECTOR_FOR_EACH (scope, &draft->scopes)
        replace(&scope->value, 1, replacements);
}

static void renumber(Draft *draft, const uint32_t *new_index)
{
    VECTOR_FOR_EACH (operation, &draft->operations) {
        if (operation_has_target(operation))
            operation->target = new_index[operation->target];
        for (uint32_t i = 0; operation->cases != NULL && i < operation->count; i++)
            operation->cases[i].target = new_index[operation->cases[i].target];
    }
    VECTOR_FOR_EACH (handler, &draft->handlers) {
        handler->start = new_index[handler->start];
        handler->end = new_index[handler->end];
        handler->target = new_index[handler->target];
    }
    VECTOR_FOR_EACH (scope, &draft->scopes) {
        scope->start = new_index[scope->start];
        scope->end = new_index[scope->end];
    }
    draft->edges_in = draft->edges_out = NULL;
}

void draft_compact(Draft *draft)
{
    uint32_t length = draft_length(draft);
    uint32_t *new_index = arena_allocate(&draft->arena, length + 1, sizeof *new_index);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < length; i++) {
        new_index[i] = kept;
        if (draft_at(draft, i)->is_removed)
            continue;
        if (kept != i)
            *draft_at(draft, kept) = *draft_at(draft, i);
        kept++;
    }
    new_index[length] = kept;
    draft->operations.count = kept;
    if (kept != length)
        renumber(draft, new_index);
}

void draft_prepend(Draft *draft, const Operation *operations, uint32_t count)
{
    uint32_t length = draft_length(draft);
    uint32_t *new_index = arena_allocate(&draft->arena, length + 1, sizeof *new_index);
    for (uint32_t i = 0; i <= length; i++)
        new_index[i] = i + count;
    renumber(draft, new_index);
    for (uint32_t i = 0; i < count; i++)
        VECTOR_PUSH(&draft->operations, (Operation){0});
    memmove(draft_at(draft, count), draft_at(draft, 0), length * sizeof(Operation));
    memcpy(draft_at(draft, 0), operations, count * sizeof(Operation));
}

uint32_t operation_argument_words(const Draft *draft, const Operation *operation)
{
    uint32_t words = 0;
    for (uint32_t i = 0; i < operation->operand_count; i++)
        words += value_width(draft_value(draft, operation->operands[i]));
    return words;
}

bool opcode_is_commutative(uint8_t opcode)
{
    switch (opcode) {
    case DALVIK_add_int:
    case DALVIK_mul_int:
    case DALVIK_and_int:
    case DALVIK_or_int:
    case DALVIK_xor_int:
    case DALVIK_add_long:
    case DALVIK_mul_long:
    case DALVIK_and_long:
    case DALVIK_or_long:
    case DALVIK_xor_long: return true;
    default: return false;
    }
}
