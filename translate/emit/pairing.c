#include "translate/emit/pairing.h"

#include "vm-stack/opcodes.h"

// Moves only serve an instruction's real work.
static bool is_move(const Instruction *instruction)
{
    return instruction->opcode <= DALVIK_move_exception;
}

static void pair_with_own_work(const Code *code, uint32_t *partners)
{
    for (uint32_t i = 0; i < code->count; i++) {
        uint32_t *partner = &partners[code->instructions[i].origin];
        if (*partner == NO_INSTRUCTION || is_move(&code->instructions[*partner]))
            *partner = i;
    }
}

static bool takes_result(const Instruction *instruction)
{
    return stack_opcodes[instruction->opcode].group == JVM_GROUP_STORE ||
           instruction->opcode == JVM_pop || instruction->opcode == JVM_pop2;
}

// A store that left nothing behind is done by the last instruction of what comes just before it.
static void pair_stores(const Code *code, uint32_t *partners)
{
    for (uint32_t i = 0; i < code->count; i++) {
        uint32_t next = code->instructions[i].origin + 1;
        if (next < code->source->count && code->source->instructions[next].opcode == JVM_dup)
            next++;
        if (next == code->source->count || partners[next] != NO_INSTRUCTION ||
            (i + 1 < code->count && code->instructions[i + 1].origin < next))
            continue;
        if (takes_result(&code->source->instructions[next]) &&
            !(register_opcodes[code->instructions[i].opcode].flags & INSTRUCTION_STOPS))
            partners[next] = i;
    }
}

// A load goes with what uses it, and anything else with whatever comes next.
static void pair_the_rest(const Draft *draft, const Code *code, uint32_t *partners)
{
    uint32_t next = code->count - 1;
    for (uint32_t index = code->source->count; index-- > 0;) {
        uint32_t user = draft->folded_into[index];
        if (partners[index] == NO_INSTRUCTION)
            partners[index] = user != 0 ? partners[user] : next;
        else if (code->instructions[partners[index]].origin == index)
            next = partners[index];
    }
}

const uint32_t *pairing_find(const Draft *draft, const Code *code)
{
    uint32_t *partners =
        arena_allocate(&draft->table->arena, code->source->count, sizeof(uint32_t));
    for (uint32_t i = 0; i < code->source->count; i++)
        partners[i] = NO_INSTRUCTION;
    pair_with_own_work(code, partners);
    pair_stores(code, partners);
    pair_the_rest(draft, code, partners);
    return partners;
}
