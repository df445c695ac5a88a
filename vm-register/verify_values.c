#include "vm-register/verify_values.h"

#include "runtime/base/figures.h"
#include "runtime/code/type_rules.h"

#include <stdio.h>

bool register_exists(TypeState *state, uint32_t slot)
{
    return slot < state->code->slot_count ||
           type_flow_fail(state, "uses v%u, but the method has only %u register%s", slot,
                          state->code->slot_count, plural_s(state->code->slot_count));
}

typedef struct {
    char text[16];
} Where;

static Where in_register(uint32_t slot)
{
    Where where;
    snprintf(where.text, sizeof where.text, "in v%u", slot);
    return where;
}

// A dex file does not say what its constants are. How one is used tells a listing how to show it.
static void note_use(const TypeState *state, Type found, Type needed)
{
    static const char letters[TYPE_WIDE_BITS + 1] = {
        [TYPE_INT] = 'I', [TYPE_FLOAT] = 'F', [TYPE_LONG] = 'J', [TYPE_DOUBLE] = 'D'};
    if (state->code->source != NULL ||
        (found.kind != TYPE_NARROW_BITS && found.kind != TYPE_WIDE_BITS))
        return;
    Instruction *constant = &state->code->instructions[found.site];
    if (constant->hint == 0)
        constant->hint = letters[needed.kind];
}

bool register_need_type(TypeState *state, uint32_t slot, Type needed)
{
    if (!register_exists(state, slot))
        return false;
    Type found = state->types[slot];
    if (!type_is_assignable(state, found, needed))
        return type_check(state, found, needed, in_register(slot).text);
    note_use(state, found, needed);
    return true;
}

bool register_need_descriptor(TypeState *state, uint32_t slot, const char *type)
{
    return register_need_type(state, slot, type_needed_by(state, type));
}

static bool holds(const TypeState *state, uint32_t slot, char letter)
{
    return type_is_assignable(state, state->types[slot], type_of_letter(letter));
}

static bool need_either(TypeState *state, uint32_t slot, const char *letters, const char *name)
{
    return register_exists(state, slot) &&
           (holds(state, slot, letters[0]) || holds(state, slot, letters[1]) ||
            type_mismatch(state, state->types[slot], name, in_register(slot).text));
}

bool register_need(TypeState *state, uint32_t slot, char letter)
{
    switch (letter) {
    case 'N': return need_either(state, slot, "IF", "int or float");
    case 'W': return need_either(state, slot, "JD", "long or double");
    case 'X': return need_either(state, slot, "IL", "int or a reference");
    default: return register_need_type(state, slot, type_of_letter(letter));
    }
}

bool register_need_any(TypeState *state, uint32_t slot, char letter)
{
    bool is_unconstructed =
        slot < state->code->slot_count && state->types[slot].kind == TYPE_UNINITIALISED;
    return (is_unconstructed && (letter == 'L' || letter == 'X')) ||
           register_need(state, slot, letter);
}

bool register_set(TypeState *state, uint32_t slot, Type type)
{
    if (!register_exists(state, slot + type_is_wide(type)))
        return false;
    type_flow_set(state, slot, type);
    return true;
}
