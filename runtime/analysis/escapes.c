#include "runtime/analysis/escapes.h"

#include "runtime/gc/inspect.h"

// The frames of a thread are told apart by their height: the stack that is charged up to them.
// Another thread can reach an object only after it has been stored.
typedef struct Birth {
    Escape escape;
    uint32_t height;
    uint32_t last_holding; // From 1. What has been stored in it, which escapes if it ever does.
} Birth;

typedef struct Holding {
    uint32_t serial, previous;
} Holding;

static uint32_t serial_of(const Machine *machine, uint64_t reference)
{
    return reference == 0 ? 0 : ((const Object *)machine_at(machine, (Ref)reference))->serial;
}

Escape escapes_find(const Escapes *escapes, uint32_t serial)
{
    return serial - 1 < escapes->births.count ? escapes->births.items[serial - 1].escape
                                              : ESCAPE_UNWATCHED;
}

// NULL unless the object is watched, and has not left yet.
static Birth *find_staying(const Escapes *escapes, uint32_t serial)
{
    return escapes_find(escapes, serial) == ESCAPE_NONE ? &escapes->births.items[serial - 1] : NULL;
}

static void let_out(Escapes *escapes, uint32_t serial, Escape how)
{
    VECTOR_PUSH(&escapes->to_spread, serial);
    for (; escapes->to_spread.count > 0; how = ESCAPE_STORED) {
        Birth *birth = find_staying(escapes, escapes->to_spread.items[--escapes->to_spread.count]);
        if (birth == NULL)
            continue;
        birth->escape = how;
        for (uint32_t i = birth->last_holding; i != 0; i = escapes->holdings.items[i - 1].previous)
            VECTOR_PUSH(&escapes->to_spread, escapes->holdings.items[i - 1].serial);
    }
}

static void note_store(Escapes *escapes, const Machine *machine, const Access *write)
{
    uint32_t serial = serial_of(machine, write->bits);
    const Birth *stored = find_staying(escapes, serial);
    if (stored == NULL)
        return;
    Birth *holder = write->place == PLACE_STATIC
                        ? NULL
                        : find_staying(escapes, serial_of(machine, write->object));
    if (holder == NULL || holder->height < stored->height) {
        let_out(escapes, serial, ESCAPE_STORED);
        return;
    }
    VECTOR_PUSH(&escapes->holdings, (Holding){serial, holder->last_holding});
    holder->last_holding = (uint32_t)escapes->holdings.count;
}

// Lets out the references that an instruction read, if they were made above that height. A report
// does not know their types, which the frame did.
static void let_out_operands(Escapes *escapes, const Machine *machine, const Report *report,
                             uint32_t height, Escape how)
{
    VECTOR_FOR_EACH (slot, &escapes->top) {
        for (uint32_t i = 0; i < report->reads.count && slot->value.letter == 'L'; i++) {
            if (report->reads.items[i].bits != slot->value.bits)
                continue;
            uint32_t serial = serial_of(machine, slot->value.bits);
            const Birth *birth = find_staying(escapes, serial);
            if (birth != NULL && birth->height > height)
                let_out(escapes, serial, how);
        }
    }
}

static void note_instruction(Escapes *escapes, const Machine *machine, const Report *report)
{
    bool is_own = report->allocated != NULL && class_is_own(report->code->method->owner);
    while (escapes->births.count < heap_objects_made(machine))
        VECTOR_PUSH(&escapes->births,
                    (Birth){is_own ? ESCAPE_NONE : ESCAPE_UNWATCHED, .height = escapes->height});
    for (const Access *write = report->writes.items;
         write < report->writes.items + report->writes.count; write++)
        if (write->place >= PLACE_FIELD && write->letter == 'L')
            note_store(escapes, machine, write);
    if (report->callee != NULL && (report->callee->access & ACC_NATIVE))
        let_out_operands(escapes, machine, report, 0, ESCAPE_NATIVE);
    // A result that the caller ignores never reaches one of its registers.
    const Thread *thread = running_thread(machine);
    if (thread != NULL && !machine->state->has_ended &&
        thread_frame(machine, thread)->charged_bytes < escapes->height)
        let_out_operands(escapes, machine, report, thread_frame(machine, thread)->charged_bytes,
                         ESCAPE_RETURNED);
}

// Gives its height.
static uint32_t look_at_top_frame(Escapes *escapes, const Machine *machine)
{
    const Thread *thread = running_thread(machine);
    escapes->top.count = 0;
    if (thread == NULL || heap_is_paused(machine) || machine->state->has_ended)
        return 0;
    const Frame *frame = thread_frame(machine, thread);
    if (escapes->births.count > 0)
        frame_values(machine, frame, NULL, &escapes->top);
    VECTOR_FOR_EACH (slot, &escapes->top) {
        uint32_t serial = slot->value.letter == 'L' ? serial_of(machine, slot->value.bits) : 0;
        const Birth *birth = find_staying(escapes, serial);
        if (birth != NULL && frame->charged_bytes < birth->height)
            let_out(escapes, serial, ESCAPE_RETURNED);
    }
    return frame->charged_bytes;
}

Stop escapes_step(Escapes *escapes, Machine *machine)
{
    Report report;
    Stop stop = machine_step(machine, &report);
    if (report.kind == STEP_INSTRUCTION && !heap_is_paused(machine))
        note_instruction(escapes, machine, &report);
    escapes->height = look_at_top_frame(escapes, machine);
    return stop;
}

void escapes_free(Escapes *escapes)
{
    VECTOR_FREE(&escapes->births);
    VECTOR_FREE(&escapes->holdings);
    VECTOR_FREE(&escapes->to_spread);
    VECTOR_FREE(&escapes->top);
    *escapes = (Escapes){0};
}
