#include "translate/dex/debug_item.h"

#include "runtime/classes/descriptor.h"

#include <string.h>

typedef struct {
    uint32_t index; // Of the instruction that it comes before.
    bool starts;
    const Variable *variable;
} Change;

typedef struct {
    DexOutput *output;
    const Code *code;
    uint32_t pc, line;         // As the reader will have them.
    const Variable **occupant; // For each register.
    VECTOR(Change) changes;
} DebugWriter;

static void put_name(DexOutput *output, Symbol name)
{
    put_uleb128(output, name == NULL ? 0 : dex_string_index(&output->ids, name) + 1);
}

// The header stands for the start of an argument's variable.
static Symbol take_argument(DebugWriter *writer, uint32_t slot, const char *type)
{
    const Variable *variable = code_variable(writer->code, 0, slot);
    if (variable == NULL || strncmp(variable->descriptor, type, strlen(variable->descriptor)) != 0)
        return NULL;
    writer->occupant[slot] = variable;
    return variable->name;
}

static void put_parameters(DebugWriter *writer)
{
    const Method *method = writer->code->method;
    uint32_t slot = writer->code->slot_count - descriptor_parameter_slots(method->descriptor),
             count = 0;
    if (!method_is_static(method))
        take_argument(writer, slot - 1,
                      class_descriptor(writer->output->ids.symbols, method->owner->name));
    for (const char *type = method->descriptor + 1; *type != ')'; type = descriptor_skip(type))
        count++;
    put_uleb128(writer->output, count);
    for (const char *type = method->descriptor + 1; *type != ')'; type = descriptor_skip(type)) {
        put_name(writer->output, take_argument(writer, slot, type));
        slot += letter_slots(*type);
    }
}

static void advance_pc(DebugWriter *writer, uint32_t pc)
{
    if (pc == writer->pc)
        return;
    put_u8(writer->output, DBG_ADVANCE_PC);
    put_uleb128(writer->output, pc - writer->pc);
    writer->pc = pc;
}

// One byte does it when both steps are small.
static void put_position(DebugWriter *writer, const Instruction *instruction)
{
    int32_t line_step = (int32_t)(instruction->line - writer->line);
    if (line_step < DBG_LINE_BASE || line_step >= DBG_LINE_BASE + DBG_LINE_RANGE) {
        put_u8(writer->output, DBG_ADVANCE_LINE);
        text_add_sleb128(&writer->output->item, line_step);
        line_step = 0;
    }
    uint32_t opcode = DBG_FIRST_SPECIAL + line_step - DBG_LINE_BASE;
    if (opcode + DBG_LINE_RANGE * (instruction->pc - writer->pc) > UINT8_MAX)
        advance_pc(writer, instruction->pc);
    put_u8(writer->output, opcode + DBG_LINE_RANGE * (instruction->pc - writer->pc));
    writer->pc = instruction->pc;
    writer->line = instruction->line;
}

static void put_change(DebugWriter *writer, const Change *change)
{
    DexOutput *output = writer->output;
    const Variable *variable = change->variable;
    const Variable **occupant = &writer->occupant[variable->slot];
    if (change->starts == (*occupant == variable))
        return;
    advance_pc(writer, writer->code->instructions[change->index].pc);
    put_u8(output, change->starts ? DBG_START_LOCAL : DBG_END_LOCAL);
    put_uleb128(output, variable->slot);
    *occupant = change->starts ? variable : NULL;
    if (change->starts) {
        put_name(output, variable->name);
        put_uleb128(output, dex_type_index(&output->ids, variable->descriptor) + 1);
    }
}

static int compare_changes(const void *left, const void *right)
{
    const Change *a = left, *b = right;
    if (a->index != b->index)
        return a->index < b->index ? -1 : 1;
    if (a->starts != b->starts)
        return a->starts - b->starts;
    return (a->variable > b->variable) - (a->variable < b->variable);
}

static void list_changes(DebugWriter *writer)
{
    const Code *code = writer->code;
    for (const Variable *at = code->variables; at < code->variables + code->variable_count; at++) {
        if (at->start >= at->end || at->slot >= code->slot_count ||
            !descriptor_is_field(at->descriptor))
            continue;
        VECTOR_PUSH(&writer->changes, (Change){at->start, true, at});
        VECTOR_PUSH(&writer->changes, (Change){at->end, false, at});
    }
    if (writer->changes.count > 0)
        qsort(writer->changes.items, writer->changes.count, sizeof(Change), compare_changes);
}

static void put_program(DebugWriter *writer)
{
    size_t next = 0;
    bool has_position = false;
    for (uint32_t i = 0; i < writer->code->count; i++) {
        const Instruction *instruction = &writer->code->instructions[i];
        if (instruction->line != 0 && (instruction->line != writer->line || !has_position)) {
            put_position(writer, instruction);
            has_position = true;
        }
        while (next < writer->changes.count && writer->changes.items[next].index == i)
            put_change(writer, &writer->changes.items[next++]);
    }
    put_u8(writer->output, DBG_END_SEQUENCE);
}

uint32_t dex_write_debug_info(DexOutput *output, const Code *code)
{
    DebugWriter writer = {.output = output, .code = code};
    for (uint32_t i = 0; i < code->count && writer.line == 0; i++)
        writer.line = code->instructions[i].line;
    if (writer.line == 0 && code->variable_count == 0)
        return 0;
    writer.occupant = allocate(code->slot_count, sizeof(Variable *));
    put_uleb128(output, writer.line);
    put_parameters(&writer);
    list_changes(&writer);
    put_program(&writer);
    free((void *)writer.occupant);
    VECTOR_FREE(&writer.changes);
    return dex_share_item(output, MAP_DEBUG_INFO);
}
