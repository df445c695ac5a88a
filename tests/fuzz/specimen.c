#include "tests/fuzz/specimen.h"

#include "runtime/exec/explain.h"
#include "runtime/exec/run.h"
#include "sim/instruction_text.h"
#include "vm-register/core.h"
#include "vm-stack/core.h"

#include <assert.h>
#include <string.h>
#include <zlib.h>

enum { MAX_TICKS = 4000, MAX_STEPS = 200000, EXPLAINED_STEPS = 40 };
enum { DEX_CHECKSUM_AT = 8, DEX_SUMMED_FROM = 12 };

static Specimen *specimen_create(void)
{
    Specimen *specimen = allocate(1, sizeof *specimen);
    Arena arena = {0};
    Library *library = library_open(installed_path(&arena, "library.bin"), &(Error){0});
    arena_free(&arena);
    assert(library != NULL);
    specimen->sources = (ClassSources){library, class_path_read, &specimen->path};
    specimen->table = specimen->path.table = class_table_create(source_of_code(&specimen->sources));
    return specimen;
}

static Specimen *with_classes_found(Specimen *specimen)
{
    VECTOR_FOR_EACH (name, &specimen->path.names) {
        const Class *class = class_table_find(specimen->table, *name, &(Error){0});
        if (class != NULL && class_is_own(class))
            VECTOR_PUSH(&specimen->classes, class);
    }
    return specimen;
}

static size_t first_class_size(const uint8_t *bytes, size_t size)
{
    for (size_t at = 1; at + 4 <= size; at++)
        if (bytes[at] == 0xca && memcmp(bytes + at, "\xca\xfe\xba\xbe", 4) == 0)
            return at;
    return size;
}

Specimen *specimen_of_classes(const uint8_t *bytes, size_t size)
{
    Specimen *specimen = specimen_create();
    for (size_t at = 0; at < size;) {
        Blob file = {"Fuzz.class", .size = first_class_size(bytes + at, size - at)};
        file.bytes = arena_copy(&specimen->table->arena, bytes + at, file.size, 1);
        class_path_add_class(&specimen->path, file, &(Error){0});
        at += file.size;
    }
    return with_classes_found(specimen);
}

Specimen *specimen_of_dex(const uint8_t *bytes, size_t size)
{
    Specimen *specimen = specimen_create();
    uint8_t *copy = arena_copy(&specimen->table->arena, bytes, size, 1);
    if (size > DEX_SUMMED_FROM) {
        uLong checksum = adler32_z(1, copy + DEX_SUMMED_FROM, size - DEX_SUMMED_FROM);
        for (int i = 0; i < 4; i++)
            copy[DEX_CHECKSUM_AT + i] = (uint8_t)(checksum >> 8 * i);
    }
    class_path_add_dex(&specimen->path, (Blob){"fuzz.dex", copy, size}, &(Error){0});
    return with_classes_found(specimen);
}

void specimen_destroy(Specimen *specimen)
{
    class_path_free(&specimen->path);
    class_table_destroy(specimen->table);
    library_close(specimen->sources.library);
    VECTOR_FREE(&specimen->classes);
    free(specimen);
}

static bool verify_method(ClassTable *table, const Method *method, CoreKind core)
{
    const Code *code = class_table_code(table, method, core, &(Error){0});
    Text text = {0};
    for (uint32_t i = 0; code != NULL && i < code->count; i++) {
        text_add_operands(&text, code, i, NAME_SHORT);
        if ((code->instructions[i].flags & INSTRUCTION_REACHED) != 0)
            code_roots(code, i);
    }
    text_free(&text);
    return code != NULL;
}

bool specimen_verify(Specimen *specimen, CoreKind core)
{
    bool is_sound = specimen->classes.count == specimen->path.names.count;
    VECTOR_FOR_EACH (class, &specimen->classes)
        for (uint32_t i = 0; i < (*class)->method_count; i++)
            if ((*class)->methods[i].body_offset != 0)
                is_sound &= verify_method(specimen->table, &(*class)->methods[i], core);
    return is_sound && specimen->classes.count > 0;
}

// What a run did, in terms that are the same on both cores.
typedef struct {
    bool was_cut_between_ticks;
    uint64_t ticks;
    int32_t exit_status;
    uLong output_checksum;
} Outcome;

static bool sum_output(void *context, int stream, uint64_t position, const uint8_t *bytes,
                       size_t count)
{
    (void)stream, (void)position;
    Outcome *outcome = context;
    outcome->output_checksum = crc32_z(outcome->output_checksum, bytes, count);
    return true;
}

// NOLINTNEXTLINE(readability-non-const-parameter): the type is Host.read's.
static int64_t read_nothing(void *context, uint64_t position, uint8_t *bytes, size_t count)
{
    (void)context, (void)position, (void)bytes, (void)count;
    return HOST_END_OF_INPUT;
}

// The program's first instructions go through the observed loop, as in the live view.
static void explain_first_steps(Machine *machine, RunLimits limits)
{
    Report report;
    Text sentence = {0};
    for (limits.position = 0; limits.position < EXPLAINED_STEPS; limits.position++) {
        if (machine_run(machine, limits) != STOP_LIMIT || machine_moment(machine) >= MAX_STEPS ||
            machine->state->counts.ticks >= MAX_TICKS)
            break;
        machine_preview(machine, running_thread(machine), &report);
        explain_instruction(machine, &report, &sentence);
        machine_step(machine, &report);
    }
    text_free(&sentence);
}

static Outcome run_on(const Core *core, ClassTable *table, const Class *main_class)
{
    Outcome outcome = {0};
    MachineOptions options = {.main_class = main_class->name,
                              .heap = {.small = true, .max_bytes = 1 << 20},
                              .stack_bytes = 64 << 10,
                              .host = {.context = &outcome, sum_output, read_nothing}};
    Machine *machine = machine_create(table, core, &options, &(Error){0});
    assert(machine != NULL);
    RunLimits limits = {.moment = MAX_STEPS, .position = NO_LIMIT, .ticks = MAX_TICKS};
    explain_first_steps(machine, limits);
    machine_run(machine, limits);
    outcome.was_cut_between_ticks = machine_moment(machine) >= MAX_STEPS;
    outcome.ticks = machine->state->counts.ticks;
    outcome.exit_status = machine->state->exit_status;
    machine_destroy(machine);
    return outcome;
}

static const Class *find_main_class(const Specimen *specimen)
{
    VECTOR_FOR_EACH (class, &specimen->classes)
        if (class_declared_method(*class, "main", "([Ljava/lang/String;)V") != NULL)
            return *class;
    return NULL;
}

void specimen_run(Specimen *specimen)
{
    const Class *main_class = find_main_class(specimen);
    if (main_class == NULL)
        return;
    Outcome on_register = run_on(&register_core, specimen->table, main_class);
    if (main_class->format == FORMAT_DEX)
        return;
    Outcome on_stack = run_on(&stack_core, specimen->table, main_class);
    if (on_stack.was_cut_between_ticks || on_register.was_cut_between_ticks)
        return;
    assert(on_stack.ticks == on_register.ticks);
    assert(on_stack.exit_status == on_register.exit_status);
    assert(on_stack.output_checksum == on_register.output_checksum);
}

void check_inspection(bool (*inspect)(Inspection *), const uint8_t *bytes, size_t size)
{
    Inspection inspection = {class_table_create((CodeSource){0}),
                             .reader = {"fuzz", bytes, size, 0, &(Error){0}}};
    if (inspect(&inspection)) {
        const InspectedRow *last = &inspection.rows.items[inspection.rows.count - 1];
        assert(last->offset + last->size_bytes == size);
    }
    class_table_destroy(inspection.table);
    inspection_free(&inspection);
}
