#include "translate/dex/debug_item.h"

#include "runtime/classes/descriptor.h"

// A variable starts or ends.
typedef struct Change {
    bool starts;
    const Variable *variable;
    const struct Change *next; // Before the same instruction.
} Change;

typedef struct {
    DexOutput *output;
    const Code *code;
    uint32_t pc, line;         // As the reader will have them.
    const Variable **occupant; // For each register.
    const Change **changes;    // For each instruction, the first that comes before it.
    Arena arena;
} DebugWriter;

static void put_name(DexOutput *output, Symbol name)
{
    put_uleb128(output, name == NULL ? 0 : dex_string_index(&output->ids, name) + 1);
}

// The header stands for the start of an argument's variable.
static Symbol take_argument(DebugWriter *writer, uint32_t slot, const char *type)
{
    const Variable *variable = code_variable(writer->code, 0, slot);
    if (variable == NULL || !string_starts_with(type, variable->descriptor))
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
                      dex_class_descriptor(&writer->output->ids, method->owner->name));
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

static void put_change(DebugWriter *writer, uint32_t pc, const Change *change)
{
    DexOutput *output = writer->output;
    const Variable *variable = change->variable;
    const Variable **occupant = &writer->occupant[variable->slot];
    if (change->starts == (*occupant == variable))
        return;
    advance_pc(writer, pc);
    put_u8(output, change->starts ? DBG_START_LOCAL : DBG_END_LOCAL);
    put_uleb128(output, variable->slot);
    *occupant = change->starts ? variable : NULL;
    if (change->starts) {
        put_name(output, variable->name);
        put_uleb128(output, dex_type_index(&output->ids, variable->descriptor) + 1);
    }
}

// Each list is built from its back.
static void list_changes(DebugWriter *writer, bool starts)
{
    const Code *code = writer->code;
    for (uint32_t i = code->variable_count; i-- > 0;) {
        const Variable *variable = &code->variables[i];
        uint32_t index = starts ? variable->start : variable->end;
        if (variable->start >= variable->end || index >= code->count ||
            variable->slot >= code->slot_count)
            continue;
        Change change = {starts, variable, writer->changes[index]};
        writer->changes[index] = arena_copy(&writer->arena, &change, 1, sizeof change);
    }
}

static void put_program(DebugWriter *writer)
{
    bool has_position = false;
    for (uint32_t i = 0; i < writer->code->count; i++) {
        const Instruction *instruction = &writer->code->instructions[i];
        if (instruction->line != 0 && (instruction->line != writer->line || !has_position)) {
            put_position(writer, instruction);
            has_position = true;
        }
        for (const Change *change = writer->changes[i]; change != NULL; change = change->next)
            put_change(writer, instruction->pc, change);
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
    writer.occupant = arena_allocate(&writer.arena, code->slot_count, sizeof(Variable *));
    writer.changes = arena_allocate(&writer.arena, code->count, sizeof(Change *));
    list_changes(&writer, true);
    list_changes(&writer, false); // So the ends come first.
    put_uleb128(output, writer.line);
    put_parameters(&writer);
    put_program(&writer);
    arena_free(&writer.arena);
    return dex_share_item(output, MAP_DEBUG_INFO);
}
