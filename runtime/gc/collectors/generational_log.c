// HotSpot's lines for -Xlog:gc+age=trace and -Xlog:gc+heap.
#include "runtime/gc/collectors/generational.h"
#include "runtime/gc/log.h"

static Occupancy occupancy_of(const Space *space)
{
    return (Occupancy){space_used(space), space_capacity(space)};
}

GenerationSizes generational_sizes(const Heap *heap)
{
    return (GenerationSizes){
        .eden = occupancy_of(&heap->spaces[EDEN]),
        .from = occupancy_of(&heap->spaces[heap->generations.from]),
        .old = occupancy_of(&heap->spaces[OLD]),
    };
}

PRINTF_LIKE(3) static void announce(Machine *machine, const char *tags, const char *format, ...)
{
    Text line = {0};
    log_hotspot_prefix(&line, machine, tags);
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&line, format, arguments);
    va_end(arguments);
    machine_announce(machine, (Event){.kind = EVENT_COLLECTION_DETAIL, .text = line.bytes});
    text_free(&line);
}

static void log_ages(Machine *machine, const AgeTable *ages)
{
    announce(machine, "[debug][gc,age]",
             "Desired survivor size %u bytes, new threshold %u (max threshold %u)",
             ages->desired_bytes, ages->threshold, ages->max_threshold);
    announce(machine, "[trace][gc,age]", "Age table with threshold %u (max threshold %u)",
             ages->threshold, ages->max_threshold);
    uint32_t total_bytes = 0;
    for (uint32_t age = 1; age <= MAX_AGE; age++) {
        total_bytes += ages->bytes[age];
        if (ages->bytes[age] > 0)
            announce(machine, "[trace][gc,age]", "- age %3u: %10u bytes, %10u total", age,
                     ages->bytes[age], total_bytes);
    }
}

static void add_change(Text *text, const char *name, Occupancy before, Occupancy after)
{
    text_printf(text, "%s: %uK(%uK)->%uK(%uK)", name, before.used_bytes / KB,
                before.capacity_bytes / KB, after.used_bytes / KB, after.capacity_bytes / KB);
}

static Occupancy young_of(GenerationSizes sizes)
{
    return (Occupancy){sizes.eden.used_bytes + sizes.from.used_bytes,
                       sizes.eden.capacity_bytes + sizes.from.capacity_bytes};
}

static void log_spaces(Machine *machine, GenerationSizes before, GenerationSizes after)
{
    Text text = {0};
    add_change(&text, "DefNew", young_of(before), young_of(after));
    add_change(&text, " Eden", before.eden, after.eden);
    add_change(&text, " From", before.from, after.from);
    announce(machine, "[info][gc,heap]", "%s", text.bytes);
    text_clear(&text);
    add_change(&text, "Tenured", before.old, after.old);
    announce(machine, "[info][gc,heap]", "%s", text.bytes);
    text_free(&text);
}

void generational_log_details(Machine *machine)
{
    const Heap *heap = heap_of(machine);
    if (machine->options.heap.logs_ages && !heap->cycle.is_full)
        log_ages(machine, &heap->generations.ages);
    if (machine->options.heap.logs_spaces)
        log_spaces(machine, heap->generations.before, generational_sizes(heap));
}
