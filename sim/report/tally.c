#include "sim/report/tally.h"

#include "runtime/classes/descriptor.h"
#include "runtime/exec/run.h"
#include "sim/instruction_text.h"
#include "sim/report/instruction_cost.h"

#include <string.h>

enum { ALL_ROWS = (1 << BREAKDOWN_COUNT) - 1, METHOD_ROWS = 1 << BY_METHOD };

const MeasureInfo measures[MEASURE_COUNT] = {
    [MEASURE_EXECUTED] = {"executed", "executed", true, ALL_ROWS},
    [MEASURE_EXECUTED_LIBRARY] = {"executed_library", "executed in library", true, 0},
    [MEASURE_FETCHED_BYTES] = {"fetched_bytes", "bytes fetched", true, ALL_ROWS},
    [MEASURE_OPERAND_READS] = {"operand_reads", "operand reads", true, ALL_ROWS},
    [MEASURE_OPERAND_WRITES] = {"operand_writes", "operand writes", true, ALL_ROWS},
    [MEASURE_TIME] = {"time_us", "unfused time (us)", true, 0},
    [MEASURE_INSTRUCTIONS] = {"instructions", "instructions in code", false, ALL_ROWS},
    [MEASURE_CODE_BYTES] = {"code_bytes", "code bytes", false, METHOD_ROWS},
    [MEASURE_FRAME_SLOTS] = {"frame_slots", "frame slots", false, METHOD_ROWS},
    [MEASURE_FILE_BYTES] = {"file_bytes", "file bytes", false, 0},
};

const char *const breakdown_names[BREAKDOWN_COUNT] = {"kind", "method", "line"};

typedef struct {
    Tally *tally;
    Program *program;
    Machine *const *machines;
    Map row_numbers[BREAKDOWN_COUNT]; // By label: its row's index, plus one.
    Text label;
} Counter;

// Rows are found by their labels, so that a twin's methods meet those of the same name.
static uint64_t *row_for(Counter *counter, Breakdown breakdown, const char *label, CoreKind core)
{
    FigureRows *rows = &counter->tally->rows[breakdown];
    Symbol symbol = symbol_intern(&counter->tally->labels, label);
    uintptr_t number = (uintptr_t)map_get(&counter->row_numbers[breakdown], (uintptr_t)symbol);
    if (number == 0) {
        VECTOR_PUSH(rows, (Figures){.label = symbol});
        number = rows->count;
        map_put(&counter->row_numbers[breakdown], (uintptr_t)symbol, (void *)number);
    }
    return rows->items[number - 1].of[core];
}

static uint64_t *method_row(Counter *counter, const Code *code)
{
    text_clear(&counter->label);
    text_add_method_in_full(&counter->label, code->method);
    return row_for(counter, BY_METHOD, counter->label.bytes, code->core);
}

static uint64_t *line_row(Counter *counter, const Code *code, uint32_t line)
{
    const Class *class = code->method->owner;
    const SourceText *source = program_source(counter->program, class);
    const char *file = source != NULL ? source->name : class->source_file;
    const char *slash = strrchr(class->name, '/');
    text_clear(&counter->label);
    if (file == NULL)
        text_add(&counter->label, class->name);
    else
        text_printf(&counter->label, "%.*s%s", slash == NULL ? 0 : (int)(slash + 1 - class->name),
                    class->name, file);
    if (line != 0)
        text_printf(&counter->label, ":%u", line);
    return row_for(counter, BY_LINE, counter->label.bytes, code->core);
}

static void add_instruction(uint64_t *row, InstructionCost cost, uint64_t runs, bool is_listed)
{
    row[MEASURE_INSTRUCTIONS] += is_listed;
    row[MEASURE_EXECUTED] += runs;
    row[MEASURE_FETCHED_BYTES] += runs * cost.fetched_bytes;
    row[MEASURE_OPERAND_READS] += runs * cost.reads;
    row[MEASURE_OPERAND_WRITES] += runs * cost.writes;
}

static void add_code_size(uint64_t *row, const Code *code)
{
    row[MEASURE_CODE_BYTES] += code->size_bytes;
    row[MEASURE_FRAME_SLOTS] += code->slot_count + code->max_stack;
}

static void count_code(Counter *counter, const Code *code)
{
    Machine *machine = counter->machines == NULL ? NULL : counter->machines[code->core];
    const uint64_t *profile = machine == NULL ? NULL : machine_profile(machine, code->method);
    uint64_t *total = counter->tally->total.of[code->core];
    uint64_t *method = method_row(counter, code), *line = NULL;
    add_code_size(total, code);
    add_code_size(method, code);
    for (uint32_t i = 0; i < code->count; i++) {
        const Instruction *instruction = &code->instructions[i];
        if (i == 0 || instruction->line != instruction[-1].line)
            line = line_row(counter, code, instruction->line);
        InstructionCost cost = instruction_cost(code->core, instruction);
        uint64_t *rows[] = {total, method, line, row_for(counter, BY_KIND, cost.kind, code->core)};
        for (size_t j = 0; j < COUNT_OF(rows); j++)
            add_instruction(rows[j], cost, profile == NULL ? 0 : profile[i],
                            i < code->listed_count);
    }
}

static void leave_out(Tally *tally, const Error *why, uint32_t count)
{
    tally->left_out_count += count;
    error_set(&tally->left_out, "%s", why->message);
}

// A method that fails on one core is left out on both, to keep the comparison fair.
static void count_method(Counter *counter, Program *side, const Method *method)
{
    const Code *codes[CORE_COUNT] = {0};
    Error error = {0};
    for (CoreKind core = 0; core < CORE_COUNT && !error.failed; core++)
        if (program_for_core(counter->program, core) == side)
            codes[core] = class_table_code(side->table, method, core, &error);
    if (error.failed) {
        leave_out(counter->tally, &error, 1);
        return;
    }
    for (CoreKind core = 0; core < CORE_COUNT; core++)
        if (codes[core] != NULL)
            count_code(counter, codes[core]);
}

static void count_side(Counter *counter, Program *side)
{
    Error error = {0};
    size_t readable_count = program_classes(side, &error).count;
    if (error.failed)
        leave_out(counter->tally, &error,
                  program_class_names(side).count - (uint32_t)readable_count);
    // The table also has any class that the program found by its name alone.
    for (size_t id = 1; id < side->table->classes.count; id++) {
        const Class *class = side->table->classes.items[id];
        for (uint32_t i = 0; class != NULL && class_is_own(class) && i < class->method_count; i++)
            if (class->methods[i].body_offset != 0)
                count_method(counter, side, &class->methods[i]);
    }
}

static int compare_rows(const void *first, const void *second)
{
    const Figures *a = first, *b = second;
    static const Measure order[] = {MEASURE_EXECUTED, MEASURE_INSTRUCTIONS};
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        uint64_t in_a = a->of[CORE_STACK][order[i]] + a->of[CORE_REGISTER][order[i]];
        uint64_t in_b = b->of[CORE_STACK][order[i]] + b->of[CORE_REGISTER][order[i]];
        if (in_a != in_b)
            return in_a > in_b ? -1 : 1;
    }
    return strcmp(a->label, b->label);
}

Tally tally_program(Program *program, Machine *const machines[CORE_COUNT])
{
    Tally tally = {.total.label = "total"};
    Counter counter = {.tally = &tally, .program = program, .machines = machines};
    count_side(&counter, program);
    if (program->twin != NULL)
        count_side(&counter, program->twin);
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++)
        tally.has_measure[measure] = machines != NULL || !measures[measure].needs_run;
    tally.has_measure[MEASURE_TIME] = tally.has_measure[MEASURE_FILE_BYTES] = false;
    for (CoreKind core = 0; core < CORE_COUNT; core++) {
        tally.has_core[core] = program_for_core(program, core) != NULL;
        if (machines != NULL && machines[core] != NULL)
            tally.total.of[core][MEASURE_EXECUTED_LIBRARY] = machines[core]->state->counts.library;
    }
    for (Breakdown breakdown = 0; breakdown < BREAKDOWN_COUNT; breakdown++) {
        FigureRows *rows = &tally.rows[breakdown];
        if (rows->count > 0)
            qsort(rows->items, rows->count, sizeof(Figures), compare_rows);
        map_free(&counter.row_numbers[breakdown]);
    }
    text_free(&counter.label);
    return tally;
}

void tally_free(Tally *tally)
{
    for (Breakdown breakdown = 0; breakdown < BREAKDOWN_COUNT; breakdown++)
        VECTOR_FREE(&tally->rows[breakdown]);
    symbols_free(&tally->labels);
}

double figures_ratio(const Figures *figures, Measure measure)
{
    uint64_t stack = figures->of[CORE_STACK][measure];
    return stack == 0 ? 0 : (double)figures->of[CORE_REGISTER][measure] / (double)stack;
}
