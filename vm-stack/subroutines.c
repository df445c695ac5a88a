// A *body* is the method's main code, or one copy of a subroutine. It holds what can be reached
// from its entry, stepping over each jsr, less whatever a body that encloses it already holds.
#include "vm-stack/subroutines.h"

#include "runtime/base/vector.h"
#include "vm-stack/decode_instruction.h"
#include "vm-stack/opcodes.h"

#include <assert.h>

// Copies multiply with each level of nesting.
enum { MAX_NESTING = 32, MAX_ITEMS = 1 << 17, MAX_WORK = 50 << 20 };

#define CLAIMED (NO_INSTRUCTION - 1)

typedef VECTOR(uint32_t) Indices;

typedef struct {
    Arena *arena;
    const Code *original;
    Error *error;
    VECTOR(Instruction) instructions;
    VECTOR(Handler) handlers;
    uint32_t *places; // Where each original instruction is, in the bodies that are now open.
    uint64_t copied_cases, work;
} Copier;

static bool is_jsr(const Instruction *instruction)
{
    return instruction->opcode == JVM_jsr || instruction->opcode == JVM_jsr_w;
}

static bool goes_on(const Instruction *instruction)
{
    return is_jsr(instruction) || !(instruction->flags & INSTRUCTION_STOPS);
}

static bool check_limits(const Copier *copier, const Instruction *instruction)
{
    uint64_t items = copier->instructions.count + copier->handlers.count + copier->copied_cases;
    return (items <= MAX_ITEMS && copier->work <= MAX_WORK) ||
           stack_reject(copier->original, instruction, copier->error,
                        "the method has too many subroutine calls to verify");
}

static void claim(Copier *copier, Indices *body, uint32_t index)
{
    if (copier->places[index] != NO_INSTRUCTION)
        return;
    copier->places[index] = CLAIMED;
    VECTOR_PUSH(body, index);
}

static bool claim_successors(Copier *copier, Indices *body, uint32_t index)
{
    const Code *code = copier->original;
    const Instruction *instruction = &code->instructions[index];
    if (goes_on(instruction) && index + 1 == code->count)
        return stack_reject(code, instruction, copier->error, "the code runs off its end");
    if (goes_on(instruction))
        claim(copier, body, index + 1);
    if ((instruction->flags & INSTRUCTION_JUMPS) && !is_jsr(instruction))
        claim(copier, body, instruction->target);
    for (uint32_t i = 0; i < instruction->count; i++)
        claim(copier, body, instruction->cases[i].target);
    for (uint32_t i = 0; i < code->handler_count; i++)
        if (index >= code->handlers[i].start && index < code->handlers[i].end)
            claim(copier, body, code->handlers[i].target);
    copier->work += code->handler_count;
    return check_limits(copier, instruction);
}

static int compare_indices(const void *a, const void *b)
{
    return (int)(*(const uint32_t *)a - *(const uint32_t *)b);
}

static bool find_body(Copier *copier, Indices *body, uint32_t entry)
{
    claim(copier, body, entry);
    for (size_t i = 0; i < body->count; i++)
        if (!claim_successors(copier, body, body->items[i]))
            return false;
    if (body->count > 1)
        qsort(body->items, body->count, sizeof(uint32_t), compare_indices);
    return true;
}

static void append_body(Copier *copier, const Indices *body)
{
    const Instruction *originals = copier->original->instructions;
    VECTOR_FOR_EACH (index, body) {
        copier->places[*index] = (uint32_t)copier->instructions.count;
        VECTOR_PUSH(&copier->instructions, originals[*index]);
        if (goes_on(&originals[*index]) && copier->places[*index + 1] != CLAIMED)
            VECTOR_PUSH(&copier->instructions,
                        (Instruction){.pc = originals[*index + 1].pc,
                                      .line = originals[*index + 1].line,
                                      .opcode = JVM_goto,
                                      .flags = INSTRUCTION_JUMPS | INSTRUCTION_STOPS,
                                      .target = *index + 1});
    }
}

static void redirect(Copier *copier, Instruction *copy, uint32_t caller)
{
    if (copy->opcode == JVM_ret) {
        copy->flags |= INSTRUCTION_JUMPS;
        copy->target = caller + 1;
    } else if ((copy->flags & INSTRUCTION_JUMPS) && !is_jsr(copy)) {
        copy->target = copier->places[copy->target];
    }
    if (copy->count == 0)
        return;
    SwitchCase *cases = arena_copy(copier->arena, copy->cases, copy->count, sizeof *cases);
    for (uint32_t i = 0; i < copy->count; i++)
        cases[i].target = copier->places[cases[i].target];
    copy->cases = cases;
    copier->copied_cases += copy->count;
}

// The copies keep their order, so those that a handler covers are still side by side.
static void copy_handler(Copier *copier, const Indices *body, const Handler *handler)
{
    Handler copy = {.start = NO_INSTRUCTION, .type = handler->type};
    VECTOR_FOR_EACH (index, body) {
        if (*index < handler->start || *index >= handler->end)
            continue;
        copy.start = (uint32_t)min_u64(copy.start, copier->places[*index]);
        copy.end = copier->places[*index] + 1;
    }
    copy.target = copier->places[handler->target];
    if (copy.start != NO_INSTRUCTION)
        VECTOR_PUSH(&copier->handlers, copy);
}

static bool copy_subroutine(Copier *copier, uint32_t caller, uint32_t nesting);

static bool copy_callees(Copier *copier, const Indices *body, uint32_t nesting)
{
    VECTOR_FOR_EACH (index, body)
        if (is_jsr(&copier->original->instructions[*index]) &&
            !copy_subroutine(copier, copier->places[*index], nesting + 1))
            return false;
    return true;
}

static void copy_body(Copier *copier, const Indices *body, uint32_t caller)
{
    size_t first = copier->instructions.count;
    append_body(copier, body);
    for (size_t i = first; i < copier->instructions.count; i++)
        redirect(copier, &copier->instructions.items[i], caller);
    for (uint32_t i = 0; i < copier->original->handler_count; i++)
        copy_handler(copier, body, &copier->original->handlers[i]);
}

static bool copy_subroutine(Copier *copier, uint32_t caller, uint32_t nesting)
{
    const Instruction jsr = copier->instructions.items[caller];
    if (copier->places[jsr.target] != NO_INSTRUCTION)
        return stack_reject(copier->original, &jsr, copier->error,
                            "a subroutine may not call itself, nor be entered except by jsr");
    if (nesting > MAX_NESTING)
        return stack_reject(copier->original, &jsr, copier->error,
                            "subroutines nest more than %d deep", MAX_NESTING);
    Indices body = {0};
    bool is_copied = find_body(copier, &body, jsr.target);
    if (is_copied) {
        copy_body(copier, &body, caller);
        copier->instructions.items[caller].target = copier->places[jsr.target];
        is_copied = copy_callees(copier, &body, nesting);
    }
    VECTOR_FOR_EACH (index, &body)
        copier->places[*index] = NO_INSTRUCTION;
    VECTOR_FREE(&body);
    return is_copied;
}

// The main body stays where it is, and so do the originals of the subroutines, for the listing.
static bool copy_all(Copier *copier)
{
    const Code *code = copier->original;
    assert(code->count > 0);
    for (uint32_t i = 0; i < code->count; i++) {
        copier->places[i] = NO_INSTRUCTION;
        VECTOR_PUSH(&copier->instructions, code->instructions[i]);
    }
    for (uint32_t i = 0; i < code->handler_count; i++)
        VECTOR_PUSH(&copier->handlers, code->handlers[i]);
    Indices body = {0};
    bool is_found = find_body(copier, &body, 0);
    VECTOR_FOR_EACH (index, &body)
        copier->places[*index] = *index;
    bool is_copied = is_found && copy_callees(copier, &body, 0);
    VECTOR_FREE(&body);
    return is_copied;
}

bool stack_copy_subroutines(Arena *arena, Code *code, Error *error)
{
    bool has_jsr = false;
    for (Instruction *jsr = code->instructions; jsr < code->instructions + code->count; jsr++) {
        if (is_jsr(jsr)) {
            jsr->constant = jsr->pc + jsr->size;
            has_jsr = true;
        }
    }
    if (!has_jsr)
        return true;
    Copier copier = {arena, code, error, .places = allocate(code->count, sizeof(uint32_t))};
    bool is_copied = copy_all(&copier);
    code->count = (uint32_t)copier.instructions.count;
    code->instructions =
        arena_copy(arena, copier.instructions.items, code->count, sizeof(Instruction));
    code->handler_count = (uint32_t)copier.handlers.count;
    code->handlers = arena_copy(arena, copier.handlers.items, code->handler_count, sizeof(Handler));
    VECTOR_FREE(&copier.instructions);
    VECTOR_FREE(&copier.handlers);
    free(copier.places);
    return is_copied;
}
