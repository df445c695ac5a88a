#include "vm-register/debug_info.h"

#include "vm-register/constant_pool.h"

Symbol dex_read_debug_name(const DexFile *file, Reader *reader)
{
    return dex_optional_string(file, reader, reader_uleb128(reader, "name_idx") - 1);
}

static void read_local(const DexFile *file, Reader *reader, DebugStep *step)
{
    step->name = dex_read_debug_name(file, reader);
    uint32_t type = reader_uleb128(reader, "type_idx") - 1;
    step->descriptor = type == NO_INDEX ? NULL : dex_type(file, reader, type);
    if (step->opcode == DBG_START_LOCAL_EXTENDED)
        reader_uleb128(reader, "sig_idx");
}

DebugStep dex_read_debug_step(const DexFile *file, Reader *reader)
{
    DebugStep step = {.opcode = reader_u8(reader, "debug information")};
    if (step.opcode >= DBG_FIRST_SPECIAL) {
        step.pc_step = (step.opcode - DBG_FIRST_SPECIAL) / DBG_LINE_RANGE;
        step.line_step = (step.opcode - DBG_FIRST_SPECIAL) % DBG_LINE_RANGE + DBG_LINE_BASE;
    } else if (step.opcode == DBG_ADVANCE_PC) {
        step.pc_step = reader_uleb128(reader, "addr_diff");
    } else if (step.opcode == DBG_ADVANCE_LINE) {
        step.line_step = reader_sleb128(reader, "line_diff");
    } else if (step.opcode == DBG_SET_FILE) {
        step.name = dex_read_debug_name(file, reader);
    } else if (step.opcode >= DBG_START_LOCAL && step.opcode <= DBG_RESTART_LOCAL) {
        step.slot = reader_uleb128(reader, "register_num");
        if (step.opcode <= DBG_START_LOCAL_EXTENDED)
            read_local(file, reader, &step);
    }
    return reader->error->failed ? (DebugStep){.opcode = DBG_END_SEQUENCE} : step;
}

typedef struct {
    Code *code;
    uint32_t pc, line;
    uint32_t index;     // The first instruction at `pc` or later.
    uint32_t last_line; // The line that was last said to start.
    VECTOR(Variable) variables;
    Map latest; // From a register to the position of its latest variable, plus one.
} DebugMachine;

static Variable *latest_in(const DebugMachine *machine, uint32_t slot)
{
    uintptr_t position = (uintptr_t)map_get(&machine->latest, slot);
    return position == 0 ? NULL : &machine->variables.items[position - 1];
}

static void end_variable(DebugMachine *machine, uint32_t slot)
{
    Variable *variable = latest_in(machine, slot);
    if (variable != NULL && variable->end > machine->index)
        variable->end = machine->index;
}

static void start_variable(DebugMachine *machine, uint32_t slot, Symbol name, Symbol descriptor)
{
    end_variable(machine, slot);
    if (name == NULL || descriptor == NULL || *descriptor == 'V' ||
        (uint64_t)slot + letter_slots(*descriptor) > machine->code->slot_count)
        return;
    VECTOR_PUSH(&machine->variables,
                (Variable){machine->index, machine->code->count, slot, name, descriptor});
    map_put(&machine->latest, slot, (void *)machine->variables.count);
}

// The arguments are in the last registers. Only their names are stored.
static void start_parameters(DebugMachine *machine, const DexFile *file, Reader *reader)
{
    Symbols *symbols = &file->table->symbols;
    const Method *method = machine->code->method;
    uint32_t slot = machine->code->slot_count - descriptor_parameter_slots(method->descriptor);
    if (!method_is_static(method))
        start_variable(machine, slot - 1, symbol_intern(symbols, "this"),
                       class_descriptor(symbols, method->owner->name));
    const char *type = method->descriptor + 1;
    uint32_t count = reader_uleb128(reader, "parameters_size");
    for (uint32_t i = 0; i < count && dex_file_spend(file, reader, 1); i++) {
        Symbol name = dex_read_debug_name(file, reader);
        if (*type == ')')
            continue;
        const char *end = descriptor_skip(type);
        start_variable(machine, slot, name,
                       symbol_intern_bytes(symbols, type, (size_t)(end - type)));
        slot += letter_slots(*type);
        type = end;
    }
}

static void move_to(DebugMachine *machine, uint32_t pc)
{
    Code *code = machine->code;
    machine->pc = pc;
    for (; machine->index < code->count && code->instructions[machine->index].pc < pc;
         machine->index++)
        code->instructions[machine->index].line = machine->last_line;
}

static void run_step(DebugMachine *machine, const DebugStep *step)
{
    move_to(machine, machine->pc + step->pc_step);
    machine->line += (uint32_t)step->line_step;
    const Variable *latest =
        step->opcode == DBG_RESTART_LOCAL ? latest_in(machine, step->slot) : NULL;
    if (step->opcode >= DBG_FIRST_SPECIAL)
        machine->last_line = machine->line;
    else if (step->opcode == DBG_START_LOCAL || step->opcode == DBG_START_LOCAL_EXTENDED)
        start_variable(machine, step->slot, step->name, step->descriptor);
    else if (step->opcode == DBG_END_LOCAL)
        end_variable(machine, step->slot);
    else if (latest != NULL)
        start_variable(machine, step->slot, latest->name, latest->descriptor);
}

bool register_read_debug_info(const DexFile *file, uint32_t offset, Code *code, Error *error)
{
    Reader reader = dex_file_reader(file, offset, "a debug_info_item", error);
    DebugMachine machine = {.code = code, .line = reader_uleb128(&reader, "line_start")};
    start_parameters(&machine, file, &reader);
    // d8 lets many methods share one long table of lines, so stop at the end of this one's code.
    while (machine.index < code->count && dex_file_spend(file, &reader, 1)) {
        DebugStep step = dex_read_debug_step(file, &reader);
        if (step.opcode == DBG_END_SEQUENCE)
            break;
        run_step(&machine, &step);
    }
    move_to(&machine, UINT32_MAX);
    code->variable_count = (uint32_t)machine.variables.count;
    code->variables = arena_copy(&file->table->arena, machine.variables.items, code->variable_count,
                                 sizeof(Variable));
    VECTOR_FREE(&machine.variables);
    map_free(&machine.latest);
    return !error->failed;
}
