#include "runtime/gc/collectors/android.h"

#include "runtime/gc/cards.h"
#include "runtime/gc/cycle.h"

enum {
    USUAL_MIN_FREE_BYTES = 512 * KB,
    USUAL_MAX_FREE_BYTES = 2 * MB,
    MAX_FREE_SHARE = 8, // Those 2 MB go with a heap of 16 MB. A larger heap keeps the proportion.
    HEADROOM_BYTES = 128 * KB,
};

// The limit counts every space but the Zygote's.
static inline uint32_t allocated_bytes(const Heap *heap)
{
    uint32_t total_bytes = 0;
    for (uint32_t i = ALLOCATION; i < heap->space_count; i++)
        total_bytes += space_used(&heap->spaces[i]);
    return total_bytes;
}

static uint32_t most_bytes(const Heap *heap)
{
    return heap->android.growth_limit_bytes - space_capacity(&heap->spaces[ZYGOTE]);
}

// The allocation space is drawn as large as the limit would let it become.
static void fit_spaces(Heap *heap)
{
    uint32_t free_bytes = heap->android.limit_bytes - allocated_bytes(heap);
    for (uint32_t i = ALLOCATION; i < heap->space_count; i++) {
        Space *space = &heap->spaces[i];
        space_set_capacity(space, i == heap->android.main ? space_used(space) + free_bytes : 0);
    }
}

// A concurrent collection starts early, so as to end before the program needs it to.
static void set_limit(Heap *heap, uint64_t limit_bytes)
{
    Android *android = &heap->android;
    uint32_t used_bytes = allocated_bytes(heap);
    android->limit_bytes = (uint32_t)max_u64(used_bytes, min_u64(limit_bytes, most_bytes(heap)));
    uint32_t free_bytes = android->limit_bytes - used_bytes;
    android->concurrent_bytes = UINT32_MAX;
    if (android->is_concurrent && free_bytes >= 2 * android->headroom_bytes)
        android->concurrent_bytes = android->limit_bytes - android->headroom_bytes;
    fit_spaces(heap);
}

void android_lay_out(Layout *layout)
{
    Heap *heap = layout->heap;
    const HeapOptions *options = layout->options;
    uint64_t limit_bytes = options->growth_limit_bytes;
    heap->card_shift = ANDROID_CARD_SHIFT;
    heap->android = (Android){
        .main = ALLOCATION,
        .growth_limit_bytes =
            (uint32_t)(limit_bytes != 0 ? min_u64(limit_bytes, heap->max_bytes) : heap->max_bytes),
        .headroom_bytes = (uint32_t)min_u64(HEADROOM_BYTES, heap->initial_bytes / 8),
        .is_concurrent = !options->no_concurrency,
        .native_watermark = USUAL_MAX_FREE_BYTES,
        .native_limit = 2 * USUAL_MAX_FREE_BYTES,
    };
    layout_space(layout, 0, 0)->has_free_list = true;
    // The split costs up to a page.
    layout_space(layout, 0, (uint64_t)heap->max_bytes + PAGE_BYTES)->has_free_list = true;
    set_limit(heap, heap->initial_bytes);
}

// The flags -XX:ZygoteAfter and -XX:BackgroundAfter stand in for the rest of a phone.
static void run_schedule(Machine *machine)
{
    const HeapOptions *options = &machine->options.heap;
    Android *android = &heap_of(machine)->android;
    uint32_t made = heap_objects_made(machine);
    if (made == setting_or(options->zygote_after, UINT32_MAX))
        heap_split_zygote(machine);
    if (made == setting_or(options->background_after, UINT32_MAX) && !android->is_background)
        heap_set_background(machine, true);
}

Address android_allocate(Machine *machine, Space *space, uint32_t size_bytes)
{
    Heap *heap = heap_of(machine);
    run_schedule(machine);
    uint32_t room_bytes = space_rounded(space, size_bytes);
    uint64_t wanted_bytes = (uint64_t)allocated_bytes(heap) + room_bytes;
    if (heap->front.is_paused || wanted_bytes > heap->android.limit_bytes)
        return 0;
    if (wanted_bytes > heap->android.concurrent_bytes && !heap->cycle.is_running &&
        !heap->has_begun_early && heap->attempts == 0) {
        heap->has_begun_early = true;
        heap->android.concurrent_bytes = UINT32_MAX;
        collector_of(machine)->collect(machine, CAUSE_THRESHOLD);
        return 0;
    }
    // The limit is on bytes in use, so holes that are too small may push the top past it.
    Address end = space->end;
    space->end = space->reserved_end;
    Address room = space_allocate(machine, space, size_bytes);
    space->end = (Address)max_u64(end, space->top);
    return room;
}

void android_grow(Machine *machine, uint32_t size_bytes)
{
    Heap *heap = heap_of(machine);
    uint64_t wanted_bytes = (uint64_t)allocated_bytes(heap) + size_bytes;
    if (wanted_bytes <= most_bytes(heap))
        set_limit(heap, max_u64(heap->android.limit_bytes, wanted_bytes + PAGE_BYTES));
}

void android_store(Machine *machine, Ref holder, Address slot, Ref value)
{
    *slot_at(machine, slot) = value;
    if (holder != 0 && value != 0)
        card_dirty(machine, holder);
}

void android_begin(Machine *machine, uint32_t plan, Cause cause, bool is_full)
{
    Heap *heap = heap_of(machine);
    cycle_begin(machine, plan, cause, FATE_SWEPT);
    heap->cycle.is_full = is_full;
    heap->cycle.card_limit = UINT32_MAX;
    if (!is_full)
        heap->spaces[ZYGOTE].fate = FATE_IMMUNE;
}

void android_clear_cards(Machine *machine)
{
    Heap *heap = heap_of(machine);
    if (heap->mod_union != 0)
        cards_move_to_mod_union(machine, &heap->spaces[ZYGOTE]);
    for (uint32_t i = ZYGOTE; i < heap->space_count; i++)
        cards_fill(machine, heap->front.cards, heap->spaces[i].start, heap->spaces[i].top,
                   CARD_CLEAN);
}

static uint64_t max_free_bytes(const Machine *machine)
{
    uint64_t given_bytes = machine->options.heap.max_free_bytes;
    uint64_t share_bytes = heap_of(machine)->max_bytes / MAX_FREE_SHARE;
    return given_bytes != 0 ? given_bytes : max_u64(USUAL_MAX_FREE_BYTES, share_bytes);
}

// The free space that brings `live_bytes` to the target utilisation, within the flags' bounds.
static uint64_t free_bytes_for(const Machine *machine, uint64_t live_bytes)
{
    const HeapOptions *options = &machine->options.heap;
    uint64_t least_bytes = min_u64(USUAL_MIN_FREE_BYTES, heap_of(machine)->initial_bytes / 2);
    if (options->min_free_bytes != 0)
        least_bytes = options->min_free_bytes;
    uint64_t target_bytes = live_bytes * 100 / setting_or(options->utilisation_percent, 50);
    return max_u64(least_bytes, min_u64(target_bytes - live_bytes, max_free_bytes(machine)));
}

void android_resize(Machine *machine, uint32_t factor)
{
    Heap *heap = heap_of(machine);
    Android *android = &heap->android;
    uint64_t live_bytes = allocated_bytes(heap);
    set_limit(heap, live_bytes + factor * free_bytes_for(machine, live_bytes));
    int64_t native_room = (int64_t)free_bytes_for(machine, (uint64_t)android->native_bytes);
    android->native_watermark = android->native_bytes + native_room;
    android->native_limit = android->native_watermark + native_room;
}

void android_shrink(Machine *machine)
{
    Heap *heap = heap_of(machine);
    set_limit(heap,
              min_u64(heap->android.limit_bytes, allocated_bytes(heap) + max_free_bytes(machine)));
}

void android_split(Machine *machine)
{
    Heap *heap = heap_of(machine);
    Space *zygote = &heap->spaces[ZYGOTE];
    Space *space = &heap->spaces[ALLOCATION];
    *zygote = *space;
    zygote->end = zygote->top;
    zygote->reserved_end = space_tables_end(zygote);
    space->start = zygote->reserved_end;
    space_reset(space, space->start);
    heap->android.has_zygote = true;
    heap->android.growth_limit_bytes =
        (uint32_t)max_u64(heap->android.growth_limit_bytes, space_capacity(zygote));
}

uint32_t android_capacity(const Heap *heap)
{
    return space_capacity(&heap->spaces[ZYGOTE]) + heap->android.limit_bytes;
}

uint32_t android_percent_free(const Heap *heap)
{
    return 100 -
           (uint32_t)((uint64_t)heap_used_bytes(heap) * 100 / max_u64(android_capacity(heap), 1));
}

bool android_describe_space(const Machine *machine, uint32_t index, HeapSpace *space)
{
    space->name = index == ZYGOTE ? "Zygote" : "Allocation";
    space->short_name = index == ZYGOTE ? "Zygote" : "Alloc";
    space->has_cards = space->has_bitmaps = true;
    space->takes_new_objects = index == heap_of(machine)->android.main;
    return index != ZYGOTE || heap_of(machine)->android.has_zygote;
}

// ---- What the phone does to a process

void heap_split_zygote(Machine *machine)
{
    if (heap_is_android(heap_of(machine)) && !heap_of(machine)->android.has_zygote)
        cycle_request(machine, CAUSE_ZYGOTE);
}

void heap_set_background(Machine *machine, bool is_background)
{
    Android *android = &heap_of(machine)->android;
    if (collector_of(machine) != &art_collector || android->is_background == is_background)
        return;
    android->is_background = is_background;
    if (machine->options.heap.is_low_memory)
        cycle_request(machine, CAUSE_TRANSITION);
    else if (is_background)
        cycle_request(machine, CAUSE_COMPACTION);
}

// Dalvik stopped counting native memory after Android 2.3, when pixels moved into the heap.
void heap_register_native(Machine *machine, int64_t change_bytes)
{
    Heap *heap = heap_of(machine);
    Android *android = &heap->android;
    bool is_art = collector_of(machine) == &art_collector;
    if (!is_art && !(heap_is_android(heap) && machine->options.heap.is_android_2_3))
        return;
    android->native_bytes += change_bytes;
    if (android->native_bytes < 0) // More was given back than was ever registered.
        android->native_bytes = 0;
    if (change_bytes <= 0 || android->native_bytes <= android->native_watermark)
        return;
    if (!is_art || android->native_bytes > android->native_limit)
        cycle_request(machine, CAUSE_NATIVE);
    else if (!heap->cycle.is_running)
        cycle_request(machine, CAUSE_THRESHOLD);
}
