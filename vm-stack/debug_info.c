#include "vm-stack/debug_info.h"

#include "runtime/base/vector.h"
#include "runtime/classes/descriptor.h"
#include "vm-stack/constant_pool.h"

#include <string.h>

typedef VECTOR(Variable) Variables;

// Debug information that points at nothing is passed over: the code can run without it.
static void read_lines(Code *code, Reader *body)
{
    const char *what = "LineNumberTable";
    for (uint32_t left = class_file_count(body, 4, what); left > 0; left--) {
        uint32_t index = code_index_at_pc(code, reader_u16_be(body, what));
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

bool stack_read_debug_info(const ClassFile *file, Code *code, Reader *reader)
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
