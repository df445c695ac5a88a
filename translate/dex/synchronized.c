// The body keeps its registers, so that all its instructions still fit their formats. The frame
// grows by a register for the lock and by the arguments, which must come last:
//
//     [ the body's registers | lock | arguments ]
//
//     lock, and move the arguments down to where the body expects them
//     the body, with a goto in place of each return, and a handler for everything
//     for each return: unlock and return
//     the handler: unlock and throw again
#include "translate/dex/synchronized.h"

#include "runtime/classes/descriptor.h"
#include "vm-register/encode.h"

typedef struct {
    VECTOR(Instruction) instructions;
    int32_t lock;
    uint32_t line;
} Wrapper;

static void add(Wrapper *wrapper, Instruction instruction)
{
    instruction.flags = register_opcodes[instruction.opcode].flags;
    instruction.use = register_opcodes[instruction.opcode].use;
    instruction.line = wrapper->line;
    VECTOR_PUSH(&wrapper->instructions, instruction);
}

static void add_move(Wrapper *wrapper, char letter, int32_t to, int32_t from)
{
    if (to != from)
        add(wrapper,
            (Instruction){.opcode = register_move_opcode(letter, to, from), .a = to, .b = from});
}

// The monitor instructions reach only v255. Beyond that, they work on a copy in `spare`.
static int32_t within_reach(const Wrapper *wrapper, int32_t spare)
{
    return wrapper->lock <= UINT8_MAX ? wrapper->lock : spare;
}

static void add_lock(Wrapper *wrapper, Symbols *symbols, const Method *method)
{
    int32_t object = within_reach(wrapper, 0);
    if (method_is_static(method))
        add(wrapper, (Instruction){.opcode = DALVIK_const_class,
                                   .a = object,
                                   .link = link_intern(symbols, LINK_CLASS, method->owner->name,
                                                       NULL, NULL)});
    else
        add_move(wrapper, 'L', object, wrapper->lock + 1);
    add_move(wrapper, 'L', wrapper->lock, object);
    add(wrapper, (Instruction){.opcode = DALVIK_monitor_enter, .a = object});
}

static void add_argument_moves(Wrapper *wrapper, const Code *code)
{
    const Method *method = code->method;
    int32_t to = (int32_t)(code->slot_count - method->argument_slots), from = wrapper->lock + 1;
    if (!method_is_static(method))
        add_move(wrapper, 'L', to++, from++);
    for (const char *type = method->descriptor + 1; *type != ')'; type = descriptor_skip(type)) {
        add_move(wrapper, descriptor_letter(type), to, from);
        to += (int32_t)letter_slots(*type);
        from += (int32_t)letter_slots(*type);
    }
}

// `last` is a return or a throw.
static void add_unlock(Wrapper *wrapper, Instruction last)
{
    int32_t spare = last.a == 0 ? 2 : 0; // Clear of what is returned, which may take two registers.
    int32_t object = within_reach(wrapper, spare);
    add_move(wrapper, 'L', object, wrapper->lock);
    add(wrapper, (Instruction){.opcode = DALVIK_monitor_exit, .a = object});
    add(wrapper, last);
}

static void add_body(Wrapper *wrapper, Arena *arena, Code *code)
{
    uint32_t start = (uint32_t)wrapper->instructions.count;
    uint32_t *moved = arena_allocate(arena, code->count + 1, sizeof *moved);
    for (uint32_t i = 0; i <= code->count; i++)
        moved[i] = start + i;
    register_renumber(arena, code, moved);
    for (uint32_t i = 0; i < code->count; i++)
        VECTOR_PUSH(&wrapper->instructions, code->instructions[i]);
    for (uint32_t i = 0; i < code->count; i++) {
        if (!register_is_return(code->instructions[i].opcode))
            continue;
        wrapper->line = code->instructions[i].line;
        wrapper->instructions.items[start + i] =
            (Instruction){.opcode = DALVIK_goto,
                          .flags = register_opcodes[DALVIK_goto].flags,
                          .line = wrapper->line,
                          .target = (uint32_t)wrapper->instructions.count};
        add_unlock(wrapper, code->instructions[i]);
    }
}

static void add_handler(Wrapper *wrapper, Arena *arena, Code *code, uint32_t body_start)
{
    Handler *handlers = arena_allocate(arena, code->handler_count + 1, sizeof *handlers);
    for (uint32_t i = 0; i < code->handler_count; i++)
        handlers[i] = code->handlers[i];
    handlers[code->handler_count++] = (Handler){body_start, body_start + code->count,
                                                (uint32_t)wrapper->instructions.count, NULL};
    code->handlers = handlers;
    add(wrapper, (Instruction){.opcode = DALVIK_move_exception, .a = 0});
    add_unlock(wrapper, (Instruction){.opcode = DALVIK_throw, .a = 0});
}

static bool may_throw(const Code *code)
{
    for (uint32_t i = 0; i < code->count; i++)
        if ((code->instructions[i].flags & INSTRUCTION_THROWS) != 0)
            return true;
    return false;
}

bool dex_add_locking(ClassTable *table, Arena *arena, Code *code, Error *error)
{
    // The handler needs v0 for the exception.
    Wrapper wrapper = {.lock = (int32_t)max_u64(code->slot_count, 1),
                       .line = code->instructions[0].line};
    uint32_t slot_count = wrapper.lock + 1 + code->method->argument_slots;
    if (slot_count > MAX_REGISTERS)
        return error_set(error, "%s: synchronized method %s needs more than %d registers",
                         code->method->owner->path, code->method->name, MAX_REGISTERS);
    add_lock(&wrapper, &table->symbols, code->method);
    add_argument_moves(&wrapper, code);
    uint32_t body_start = (uint32_t)wrapper.instructions.count;
    add_body(&wrapper, arena, code);
    if (may_throw(code))
        add_handler(&wrapper, arena, code, body_start);

    code->slot_count = slot_count;
    code->count = code->listed_count = (uint32_t)wrapper.instructions.count;
    code->instructions =
        arena_copy(arena, wrapper.instructions.items, code->count, sizeof(Instruction));
    VECTOR_FREE(&wrapper.instructions);
    return true;
}
