//     max_stack, max_locals | code | exception table | attributes: lines, variables
#include "vm-stack/decode.h"

#include "vm-stack/constant_pool.h"
#include "vm-stack/decode_instruction.h"
#include "vm-stack/opcodes.h"
#include "vm-stack/subroutines.h"

#include <string.h>

enum { MAX_CODE_BYTES = 65535 }; // JVMS 4.7.3

typedef VECTOR(Variable) Variables;

static bool read_instructions(Arena *arena, Code *code, Reader *reader)
{
    code->size_bytes = reader_u32_be(reader, "code_length");
    if (code->size_bytes == 0 || code->size_bytes > MAX_CODE_BYTES)
        return reader_fail(reader, "method %s has %u bytes of code; it must have 1 to %d",
                           code->method->name, code->size_bytes, MAX_CODE_BYTES);
    Reader bytes = *reader;
    code->bytes = reader_take(reader, code->size_bytes, "a method's code");
    bytes.size = reader->offset;
    Instruction *decoded = reallocate(NULL, code->size_bytes, sizeof *decoded);
    while (bytes.offset < bytes.size &&
           stack_decode_instruction(code, &bytes, &decoded[code->count]))
        code->count++;
    code->instructions = arena_copy(arena, decoded, code->count, sizeof *decoded);
    code->listed_count = code->count;
    free(decoded);
    return !reader->error->failed;
}

// The end of the code gives `count`, and the middle of an instruction NO_INSTRUCTION.
static uint32_t index_at(const Code *code, uint32_t pc)
{
    uint32_t index = code_index_from_pc(code, pc);
    uint32_t found_pc = index == code->count ? code->size_bytes : code->instructions[index].pc;
    return found_pc == pc ? index : NO_INSTRUCTION;
}

static bool resolve_target(const Code *code, const Instruction *jump, uint32_t *target,
                           Error *error)
{
    uint32_t pc = *target;
    *target = index_at(code, pc);
    return *target < code->count ||
           stack_reject(code, jump, error, "jumps to pc %d, where no instruction starts", (int)pc);
}

static bool resolve_jumps(Code *code, Error *error)
{
    for (Instruction *jump = code->instructions; jump < code->instructions + code->count; jump++) {
        if ((jump->flags & INSTRUCTION_JUMPS) && !resolve_target(code, jump, &jump->target, error))
            return false;
        SwitchCase *cases = (SwitchCase *)jump->cases;
        for (uint32_t i = 0; i < jump->count; i++)
            if (!resolve_target(code, jump, &cases[i].target, error))
                return false;
    }
    return true;
}

static bool read_handler(const ClassFile *file, const Code *code, Reader *reader, Handler *handler)
{
    const char *what = "the exception table";
    handler->start = index_at(code, reader_u16_be(reader, what));
    handler->end = index_at(code, reader_u16_be(reader, what));
    handler->target = index_at(code, reader_u16_be(reader, what));
    uint16_t type = reader_u16_be(reader, what);
    handler->type = type == 0 ? NULL : pool_link(file, reader, type, POOL_CLASS);
    if (handler->start >= handler->end || handler->end > code->count ||
        handler->target >= code->count)
        return reader_fail(reader,
                           "a handler of method %s must cover some instructions, and lead "
                           "to one",
                           code->method->name);
    return !reader->error->failed;
}

static bool read_handlers(const ClassFile *file, Code *code, Reader *reader)
{
    code->handler_count = class_file_count(reader, 8, "exception_table_length");
    code->handlers = arena_allocate(&file->table->arena, code->handler_count, sizeof(Handler));
    for (uint32_t i = 0; i < code->handler_count; i++)
        if (!read_handler(file, code, reader, &code->handlers[i]))
            return false;
    return !reader->error->failed;
}

// Debug information that points at nothing is passed over: the code can run without it.
static void read_lines(Code *code, Reader *body)
{
    const char *what = "LineNumberTable";
    for (uint32_t left = class_file_count(body, 4, what); left > 0; left--) {
        uint32_t index = index_at(code, reader_u16_be(body, what));
        uint16_t line = reader_u16_be(body, what);
        if (index < code->count)
            code->instructions[index].line = line;
    }
}

static void read_variables(const ClassFile *file, const Code *code, Reader *body,
                           Variables *variables)
{
    const char *what = "LocalVariableTable";
    for (uint32_t left = class_file_count(body, 10, what); left > 0; left--) {
        Variable variable;
        uint32_t pc = reader_u16_be(body, what);
        variable.start = code_index_from_pc(code, pc);
        variable.end = code_index_from_pc(code, pc + reader_u16_be(body, what));
        variable.name = pool_text(file, body, reader_u16_be(body, what), TEXT_FIELD_NAME);
        variable.descriptor =
            pool_text(file, body, reader_u16_be(body, what), TEXT_FIELD_DESCRIPTOR);
        variable.slot = reader_u16_be(body, what);
        if (variable.descriptor != NULL &&
            variable.slot + letter_slots(*variable.descriptor) <= code->slot_count)
            VECTOR_PUSH(variables, variable);
    }
}

static bool read_debug_information(const ClassFile *file, Code *code, Reader *reader)
{
    Variables variables = {0};
    for (uint32_t left = class_file_count(reader, 6, "attributes_count"); left > 0; left--) {
        Reader body;
        Symbol name = class_file_attribute(file, reader, &body);
        if (name != NULL && strcmp(name, "LineNumberTable") == 0)
            read_lines(code, &body);
        else if (name != NULL && strcmp(name, "LocalVariableTable") == 0)
            read_variables(file, code, &body, &variables);
    }
    code->variable_count = (uint32_t)variables.count;
    code->variables =
        arena_copy(&file->table->arena, variables.items, variables.count, sizeof(Variable));
    VECTOR_FREE(&variables);
    // The table names only the first instruction of each line.
    for (uint32_t i = 1; i < code->count; i++)
        if (code->instructions[i].line == 0)
            code->instructions[i].line = code->instructions[i - 1].line;
    return !reader->error->failed;
}

static bool jumps_backward(const Instruction *jump, uint32_t index)
{
    for (uint32_t i = 0; i < jump->count; i++)
        if (jump->cases[i].target <= index)
            return true;
    return (jump->flags & INSTRUCTION_JUMPS) && jump->target <= index;
}

static bool is_number(const Instruction *instruction)
{
    return instruction->hint != 0 && instruction->link == NULL;
}

static bool is_constant_element(const Instruction *run)
{
    return run[0].opcode == JVM_dup && is_number(&run[1]) && is_number(&run[2]) &&
           stack_opcodes[run[3].opcode].group == JVM_GROUP_ARRAY_STORE;
}

// The stores of `new int[] {1, 2, 3}` do not tick, because the register core does them all at once.
static void settle_ticks(Code *code)
{
    Instruction *instructions = code->instructions;
    for (uint32_t i = 0; i < code->count; i++) {
        if (jumps_backward(&instructions[i], i))
            instructions[i].flags |= INSTRUCTION_TICKS;
        if (instructions[i].opcode == JVM_newarray)
            for (; i + 4 < code->count && is_constant_element(&instructions[i + 1]); i += 4)
                instructions[i + 4].flags &= ~INSTRUCTION_TICKS;
    }
}

Code *stack_decode(ClassTable *table, const Method *method, Error *error)
{
    const ClassFile *file = class_file_of(method->owner);
    // The attribute's length is just before its body, and was checked against the file's.
    Reader reader = class_file_reader(file, method->body_offset - sizeof(uint32_t), error);
    reader.size = (size_t)method->body_offset + reader_u32_be(&reader, "attribute_length");

    Code *code = arena_allocate(&table->arena, 1, sizeof *code);
    code->method = method;
    code->core = CORE_STACK;
    code->max_stack = reader_u16_be(&reader, "max_stack");
    code->slot_count = reader_u16_be(&reader, "max_locals");
    if (!read_instructions(&table->arena, code, &reader) || !read_handlers(file, code, &reader) ||
        !read_debug_information(file, code, &reader) || !resolve_jumps(code, error) ||
        !stack_copy_subroutines(&table->arena, code, error))
        return NULL;
    settle_ticks(code);
    return code;
}
