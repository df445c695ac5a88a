// Random programs against every collector. A program here is a series of allocations and stores,
// which is mirrored in a plain graph; the heap must always agree with that graph.
//
// The heap runs alone: this file stands in for the rest of the machine, roots included.
#include "runtime/classes/class_state.h"
#include "runtime/gc/inspect.h"
#include "runtime/roots.h"
#include "runtime/values.h"

#include <setjmp.h>
#include <string.h>
#include <sys/mman.h>

#include <cmocka.h>

enum { NODE = 1, MORTAL, SOFT, WEAK, PHANTOM, NODES, BYTES, CLASS_COUNT };
enum { ROOTS = 4096, ROOT_COUNT = 24, FIRST_STATIC = 16, THREAD = 8192, HEAP_START = 65536 };
enum { PAYLOAD_OFFSET = 20, NODE_BYTES = 24, MAX_OBJECTS = 1 << 16, BOOT_OBJECTS = 64 };

static uint32_t node_offsets[] = {12, 16};
#define INSTANCE(number, count, ...)                                                               \
    [number] = {.id = number,                                                                      \
                .instance_bytes = NODE_BYTES,                                                      \
                .reference_offsets = node_offsets + 2 - (count),                                   \
                .reference_count = count,                                                          \
                __VA_ARGS__}
static const Class classes[CLASS_COUNT] = {
    INSTANCE(NODE, 2, .name = "Node"),
    INSTANCE(MORTAL, 2, .has_finalizer = true),
    INSTANCE(SOFT, 1, .strength = STRENGTH_SOFT),
    INSTANCE(WEAK, 1, .strength = STRENGTH_WEAK),
    INSTANCE(PHANTOM, 1, .strength = STRENGTH_PHANTOM),
    [NODES] = {.id = NODES, .element = classes, .element_letter = 'L', .element_shift = 2},
    [BYTES] = {.id = BYTES, .element = classes, .element_letter = 'B'},
};

typedef struct {
    uint32_t class_id, length;
    uint32_t *targets; // Serials, by slot.
    uint32_t seen;     // The last trace that came here.
    bool was_finalized;
} Model;

typedef struct {
    Machine machine;
    ClassTable table;
    const Class *class_list[CLASS_COUNT];
    Model *models;
    uint32_t roots[ROOT_COUNT];
    uint32_t trace, boot_count;
    uint64_t random, log_hash;
    bool expects_fault;
    bool is_watched; // Takes one step at a time, and looks at everything in between.
} World;

// ---- The rest of the machine

void roots_visit(const Machine *machine, RootVisitor visit, void *context)
{
    static const Field field = {.name = "kept", .owner = &classes[NODE]};
    // Each twice, as two slots may share a register.
    for (uint32_t i = 0; i < ROOT_COUNT + FIRST_STATIC; i++) {
        Root root = {i % ROOT_COUNT < FIRST_STATIC ? ROOT_THREAD : ROOT_STATIC,
                     ROOTS + 4 * (i % ROOT_COUNT), .field = &field};
        if (*(Ref *)machine_at(machine, root.address) != 0)
            visit(context, &root);
    }
}

void roots_update_weak(Machine *machine, WeakUpdate update, void *context)
{
    (void)machine, (void)update, (void)context;
}

void machine_announce(Machine *machine, Event event)
{
    World *world = (World *)machine;
    for (const char *at = event.text; at != NULL && *at != '\0'; at++)
        world->log_hash = mix_bits(world->log_hash + (uint8_t)*at);
    if (event.kind == EVENT_HEAP_FAULT && !world->expects_fault)
        fail_msg("%s", event.text);
}

void text_add_value(Text *text, const Machine *machine, Value value)
{
    const Object *header = machine_at(machine, (Ref)value.bits);
    assert_in_range(header->class_id, NODE, BYTES);
    text_printf(text, "#%u", header->serial);
}

ClassState *class_state(const Machine *machine, const Class *class)
{
    (void)machine, (void)class;
    return NULL;
}

const Code *frame_code(const Machine *machine, const Frame *frame)
{
    (void)machine, (void)frame;
    return NULL;
}

static uint8_t *map_memory(size_t size_bytes)
{
    uint8_t *memory = mmap(NULL, size_bytes, PROT_READ | PROT_WRITE,
                           MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    assert_true(memory != MAP_FAILED);
    return memory;
}

static World *world_create(HeapOptions options, uint64_t seed)
{
    World *world = allocate(1, sizeof(World));
    for (uint32_t i = 0; i < CLASS_COUNT; i++)
        world->class_list[i] = &classes[i];
    world->table.classes.items = world->class_list;
    world->models = allocate(MAX_OBJECTS, sizeof(Model));
    world->random = seed << 32;
    Error error = {0};
    Machine *machine = &world->machine;
    machine->memory_bytes = HEAP_START + heap_address_space(&options, &error);
    assert_false(error.failed);
    machine->memory = map_memory(machine->memory_bytes);
    machine->state = machine_at(machine, STATE_ADDRESS);
    machine->state->running_thread = THREAD;
    machine->table = &world->table;
    machine->options.heap = options;
    heap_create(machine, HEAP_START);
    return world;
}

static void world_destroy(World *world)
{
    munmap(world->machine.memory, world->machine.memory_bytes);
    for (uint32_t i = 0; i < MAX_OBJECTS; i++)
        free(world->models[i].targets);
    free(world->models);
    free(world);
}

// ---- The heap against the graph

static uint32_t *word_at(const World *world, Address address)
{
    return machine_at(&world->machine, address);
}

static uint32_t serial_of(const World *world, Ref object)
{
    return object == 0 ? 0 : ((const Object *)word_at(world, object))->serial;
}

static Model *model_of(const World *world, uint32_t serial)
{
    return &world->models[serial & BOOT_SERIAL_BIT ? MAX_OBJECTS - (serial & 0xffff) : serial];
}

static uint32_t slots_of(const Model *model)
{
    return model->class_id == BYTES ? 0 : model->class_id == NODES ? model->length : 2;
}

static Address slot_of(const Model *model, Ref object, uint32_t index)
{
    return object + (model->class_id == NODES ? 16 : 12) + 4 * index;
}

static bool is_referent(const Model *model, uint32_t index)
{
    return index == 0 && classes[model->class_id].strength != STRENGTH_STRONG;
}

static void check_contents(const World *world, const Model *model, Ref object, uint32_t serial)
{
    assert_int_equal(*word_at(world, object), model->class_id);
    if (model->class_id < NODES)
        assert_int_equal(*word_at(world, object + PAYLOAD_OFFSET), ~serial);
    else
        assert_int_equal(*word_at(world, object + 12), model->length);
    if (model->class_id == BYTES && model->length > 0)
        assert_int_equal(world->machine.memory[object + 15 + model->length], serial & 0xff);
}

// Returns how many objects outside the boot space it came to for the first time.
static uint32_t check_from(World *world, Address slot, uint32_t serial)
{
    Ref object = heap_reference_at(&world->machine, slot);
    assert_int_equal(serial_of(world, object), serial);
    Model *model = model_of(world, serial);
    if (serial == 0 || model->seen == world->trace)
        return 0;
    model->seen = world->trace;
    check_contents(world, model, object, serial);
    uint32_t count = (serial & BOOT_SERIAL_BIT) == 0;
    for (uint32_t i = 0; i < slots_of(model); i++)
        if (!is_referent(model, i) || *word_at(world, slot_of(model, object, i)) != 0)
            count += check_from(world, slot_of(model, object, i), model->targets[i]);
    return count;
}

static uint32_t check_graph(World *world)
{
    uint32_t count = 0;
    world->trace++;
    for (uint32_t i = 0; i < ROOT_COUNT; i++)
        count += check_from(world, ROOTS + 4 * i, world->roots[i]);
    for (uint32_t i = 1; i <= world->boot_count; i++) {
        *word_at(world, ROOTS - 4) = heap_find_serial(&world->machine, BOOT_SERIAL_BIT | i);
        count += check_from(world, ROOTS - 4, BOOT_SERIAL_BIT | i);
    }
    return count;
}

typedef struct {
    World *world;
    Address next;
    uint32_t objects, seen;
} Census;

static void read_slot(void *context, Address slot)
{
    Ref object = heap_reference_at(context, slot);
    if (object != 0)
        assert_in_range(heap_cell(context, object).class->id, NODE, BYTES);
}

static bool count_cell(void *context, const HeapCell *cell)
{
    Census *census = context;
    assert_int_equal(cell->address, census->next);
    census->next += cell->size_bytes;
    if (cell->kind == CELL_OBJECT) {
        census->objects++;
        census->seen += model_of(census->world, cell->serial)->seen == census->world->trace;
        heap_visit_slots(&census->world->machine, cell->address, read_slot, census->world);
    }
    return true;
}

// The cells of each space must cover it exactly.
static Census take_census(World *world)
{
    HeapSpace spaces[MAX_HEAP_SPACES];
    Census census = {.world = world};
    for (uint32_t i = heap_spaces(&world->machine, spaces) - 1; i-- > 0;) {
        census.next = spaces[i].start;
        heap_walk(&world->machine, spaces[i].start, spaces[i].top, count_cell, &census);
        assert_int_equal(census.next, spaces[i].top);
    }
    return census;
}

// ---- Running the collector

typedef struct {
    const uint8_t *from;
    uint8_t *to;
    uint64_t hash;
} Copy;

static void spoil_after(void *context, Address start, uint32_t size_bytes)
{
    memset(((Copy *)context)->to + start + size_bytes, 0x70, 2048);
}

static void copy_range(void *context, Address start, uint32_t size_bytes)
{
    const Copy *copy = context;
    memcpy(copy->to + start, copy->from + start, size_bytes);
}

static void hash_range(void *context, Address start, uint32_t size_bytes)
{
    Copy *copy = context;
    for (uint32_t i = 0; i < size_bytes; i++)
        copy->hash = mix_bits(copy->hash + copy->from[start + i]);
}

// As a snapshot would, into memory that holds rubbish wherever it is not told otherwise.
static void move_house(Machine *machine)
{
    Copy copy = {machine->memory, map_memory(machine->memory_bytes), 0};
    heap_visit_ranges(machine, spoil_after, &copy);
    heap_visit_ranges(machine, copy_range, &copy);
    copy_range(&copy, 0, THREAD + sizeof(Thread));
    munmap(machine->memory, machine->memory_bytes);
    machine->memory = copy.to;
    machine->state = machine_at(machine, STATE_ADDRESS);
    machine->heap = machine_at(machine, HEAP_START);
}

static void look_around(World *world)
{
    Text sentence = {0};
    text_add_heap_step(&sentence, &world->machine);
    assert_true(sentence.length > 20);
    text_free(&sentence);
    uint64_t dice = mix_bits(world->machine.state->counts.detours);
    if (dice % 32 == 0) {
        uint32_t reachable = check_graph(world);
        assert_int_equal(take_census(world).seen, reachable);
    }
    if (dice % 509 == 0)
        move_house(&world->machine);
}

static void wait_for_collector(World *world)
{
    Machine *machine = &world->machine;
    while (heap_is_paused(machine) && !machine->state->has_ended) {
        if (world->is_watched)
            look_around(world);
        uint64_t steps = heap_step(machine, world->is_watched ? 1 : UINT64_MAX);
        machine->state->counts.detours += steps;
    }
}

static void tick(World *world)
{
    MachineState *state = world->machine.state;
    if (state->counts.ticks++ >= state->collector_tick)
        heap_tick(&world->machine);
    wait_for_collector(world);
}

static void collect(World *world)
{
    heap_request_collection(&world->machine);
    wait_for_collector(world);
}

// ---- The program

static uint32_t roll(World *world, uint32_t sides)
{
    return (uint32_t)(mix_bits(++world->random) % sides);
}

static Ref root(const World *world, uint32_t index)
{
    return *word_at(world, ROOTS + 4 * index);
}

static void set_root(World *world, uint32_t index, Ref object)
{
    world->roots[index] = serial_of(world, object);
    if (index >= FIRST_STATIC)
        heap_store_static(&world->machine, ROOTS + 4 * index, object);
    else
        *word_at(world, ROOTS + 4 * index) = object;
}

static void store(World *world, Ref holder, uint32_t index, Ref value)
{
    Model *model = model_of(world, serial_of(world, holder));
    model->targets[index] = serial_of(world, value);
    heap_store(&world->machine, holder, slot_of(model, holder, index), value);
}

// 0 when memory has run out.
static Ref make(World *world, uint32_t class_id, uint32_t length)
{
    Machine *machine = &world->machine;
    const Class *class = &classes[class_id];
    uint64_t size_bytes = class_id < NODES ? NODE_BYTES : array_size_bytes(class, length);
    Ref object;
    while ((object = heap_allocate(machine, class, size_bytes)) == 0) {
        if (!heap_is_paused(machine) || machine->state->has_ended)
            return 0;
        wait_for_collector(world);
    }
    uint32_t serial = serial_of(world, object), bits = 0;
    for (uint32_t offset = sizeof(Object); offset < size_bytes; offset += 4)
        bits |= *word_at(world, object + offset);
    assert_int_equal(bits, 0);
    Model *model = model_of(world, serial);
    *model = (Model){.class_id = class_id, .length = length};
    model->targets = allocate(slots_of(model) + 1, sizeof(uint32_t));
    *word_at(world, object + (class_id < NODES ? PAYLOAD_OFFSET : 12)) =
        class_id < NODES ? ~serial : length;
    if (class_id == BYTES)
        memset(word_at(world, object + 16), (int)(serial & 0xff), length);
    return object;
}

// Somewhere along a random path from a root, perhaps through a weak reference.
static Ref wander(World *world)
{
    Ref object = root(world, roll(world, ROOT_COUNT));
    while (object != 0 && roll(world, 5) != 0) {
        const Model *model = model_of(world, serial_of(world, object));
        if (slots_of(model) == 0 || model->class_id == PHANTOM)
            break;
        Ref next = *word_at(world, slot_of(model, object, roll(world, slots_of(model))));
        if (next == 0)
            break;
        object = next;
    }
    return object;
}

static void store_somewhere(World *world, Ref value)
{
    Ref holder = wander(world);
    const Model *model = model_of(world, serial_of(world, holder));
    if (holder == 0 || slots_of(model) == 0 || roll(world, 12) == 0) {
        set_root(world, roll(world, ROOT_COUNT), value);
        return;
    }
    uint32_t index = roll(world, slots_of(model));
    store(world, holder, is_referent(model, index) ? 1 : index, value);
}

static void make_something(World *world)
{
    static const uint32_t kinds[16] = {NODE, NODE,  NODE,  NODE,  NODE,   NODE, NODE, NODE,
                                       NODE, NODES, NODES, BYTES, MORTAL, SOFT, WEAK, PHANTOM};
    uint32_t longest = roll(world, 30) == 0 ? (roll(world, 8) == 0 ? 14000 : 400) : 12;
    uint32_t class_id = kinds[roll(world, COUNT_OF(kinds))];
    Ref object =
        make(world, class_id, roll(world, class_id == NODES ? min_u64(longest, 400) : longest));
    if (object == 0) {
        set_root(world, roll(world, ROOT_COUNT), 0);
        return;
    }
    if (class_id < NODES)
        store(world, object, 0, wander(world));
    if (roll(world, 3) != 0)
        store_somewhere(world, object);
}

static void shift_array(World *world)
{
    Ref array = wander(world);
    Model *model = model_of(world, serial_of(world, array));
    if (array == 0 || model->class_id != NODES || model->length < 2)
        return;
    uint32_t to = roll(world, 2), count = model->length - 1;
    memmove(model->targets + to, model->targets + 1 - to, count * sizeof(uint32_t));
    heap_copy_references(&world->machine, array, slot_of(model, array, to),
                         slot_of(model, array, 1 - to), count);
}

static void switch_thread(World *world)
{
    Thread *thread = running_thread(&world->machine);
    if (world->boot_count < BOOT_OBJECTS && roll(world, 20) == 0) {
        thread->boot_depth = 1;
        heap_thread_changed(&world->machine);
        store_somewhere(world, make(world, NODES, roll(world, 4) == 0 ? 200 : 3));
        world->boot_count++;
    }
    *thread = (Thread){.number = 1 + roll(world, 3) * 8};
    heap_thread_changed(&world->machine);
}

static void run_finalizers(World *world, bool resurrects)
{
    Ref object;
    while ((object = heap_take_cleared_reference(&world->machine)) != 0)
        assert_int_equal(*word_at(world, object + REFERENT_OFFSET), 0);
    while ((object = heap_take_finalizable(&world->machine)) != 0) {
        Model *model = model_of(world, serial_of(world, object));
        assert_false(model->was_finalized);
        model->was_finalized = true;
        if (resurrects && roll(world, 8) == 0)
            store_somewhere(world, object);
    }
}

static void act_rarely(World *world)
{
    switch (roll(world, 8)) {
    case 0: heap_request_collection(&world->machine); break;
    case 1: heap_split_zygote(&world->machine); break;
    case 2: heap_set_background(&world->machine, roll(world, 2)); break;
    case 3: heap_register_native(&world->machine, 1 << 20); break;
    default: check_graph(world);
    }
    wait_for_collector(world);
}

static void run_program(World *world, uint32_t actions)
{
    for (; actions > 0 && !world->machine.state->has_ended; actions--) {
        uint32_t dice = roll(world, 400);
        if (dice < 200)
            make_something(world);
        else if (dice < 340)
            store_somewhere(world, roll(world, 4) == 0 ? 0 : wander(world));
        else if (dice < 370)
            shift_array(world);
        else if (dice < 385)
            switch_thread(world);
        else if (dice < 399)
            run_finalizers(world, true);
        else
            act_rarely(world);
        tick(world);
    }
}

// Each round of finalizers may leave more garbage, and a soft reference may hold some for a while.
static void check_nothing_else_is_left(World *world)
{
    bool is_settled = false;
    while (!is_settled) {
        collect(world);
        is_settled =
            !heap_has_finalizable(&world->machine) && !heap_has_cleared_references(&world->machine);
        run_finalizers(world, false);
    }
    uint32_t reachable = check_graph(world);
    assert_int_equal(take_census(world).objects, reachable);
}

// ---- Tests

static HeapOptions options_for(uint32_t collector, uint64_t seed)
{
    return (HeapOptions){
        .collector = heap_collector_name(collector),
        .small = true,
        .max_bytes = seed % 3 == 0 ? 24 << 10 : 1 << 20, // The smaller runs out of memory.
        .initial_bytes = seed % 5 == 0 ? 20 << 10 : 0,
        .max_tenuring_threshold = {seed % 2, 2},
        .pretenure_bytes = seed % 4 == 0 ? 200 : 0,
        .is_low_memory = seed % 4 == 1,
        .large_object_bytes = seed % 2 == 0 ? 300 : 0,
        .no_tlabs = seed % 7 == 0,
    };
}

static uint64_t seed_count(uint64_t usual)
{
    const char *factor = getenv("GC_TEST_FACTOR");
    return usual * (factor == NULL ? 1 : strtoull(factor, NULL, 10));
}

static void nothing_reachable_is_lost_and_all_else_is_freed(void **state)
{
    (void)state;
    for (uint32_t collector = 0; heap_collector_name(collector) != NULL; collector++)
        for (uint64_t seed = 1; seed <= seed_count(12); seed++) {
            World *world = world_create(options_for(collector, seed), seed);
            run_program(world, 20000);
            assert_true(heap_totals(&world->machine).freed_bytes > 6000);
            check_nothing_else_is_left(world);
            world_destroy(world);
        }
}

static void stress_mode_finds_no_damage(void **state)
{
    (void)state;
    for (uint32_t collector = 0; heap_collector_name(collector) != NULL; collector++)
        for (uint64_t seed = 1; seed <= seed_count(3); seed++) {
            HeapOptions options = options_for(collector, seed);
            options.stress = true;
            World *world = world_create(options, seed);
            run_program(world, 2000);
            check_nothing_else_is_left(world);
            world_destroy(world);
        }
}

static uint64_t outcome_of(uint32_t collector, uint64_t seed, bool is_watched)
{
    World *world = world_create(options_for(collector, seed), seed);
    world->is_watched = is_watched;
    run_program(world, 3000);
    Copy copy = {world->machine.memory, NULL, world->log_hash + machine_moment(&world->machine)};
    heap_visit_ranges(&world->machine, hash_range, &copy);
    world_destroy(world);
    return copy.hash;
}

static void stepping_and_restoring_end_in_the_same_heap_as_running(void **state)
{
    (void)state;
    for (uint32_t collector = 0; heap_collector_name(collector) != NULL; collector++)
        for (uint64_t seed = 1; seed <= seed_count(3); seed++)
            assert_int_equal(outcome_of(collector, seed, true), outcome_of(collector, seed, false));
}

static void without_the_barrier_the_machine_stops_before_a_loss(void **state)
{
    (void)state;
    for (uint32_t collector = 4; heap_collector_name(collector) != NULL; collector++) {
        uint32_t faults = 0;
        for (uint64_t seed = 1; seed <= seed_count(6); seed++) {
            HeapOptions options = options_for(collector, seed);
            options.no_write_barrier = true;
            World *world = world_create(options, seed);
            world->expects_fault = true;
            run_program(world, 20000);
            faults += heap_status(&world->machine).has_fault;
            check_graph(world);
            world_destroy(world);
        }
        assert_true(faults > 0);
    }
}

static void stress_mode_notices_a_store_that_went_round_the_barrier(void **state)
{
    (void)state;
    const char *const collectors[] = {"refcount", "generational"};
    for (size_t i = 0; i < COUNT_OF(collectors); i++) {
        World *world = world_create((HeapOptions){.collector = collectors[i], .stress = true}, 1);
        world->expects_fault = true;
        set_root(world, 0, make(world, NODE, 0));
        collect(world);
        set_root(world, 1, make(world, NODE, 0));
        *word_at(world, root(world, 0) + node_offsets[0]) = root(world, 1);
        assert_int_equal(make(world, NODE, 0), 0);
        assert_true(heap_status(&world->machine).has_fault);
        world_destroy(world);
    }
}

static bool is_cleared(const World *world, uint32_t root_index)
{
    return *word_at(world, root(world, root_index) + REFERENT_OFFSET) == 0;
}

static void make_reference(World *world, uint32_t root_index, uint32_t class_id, uint32_t target)
{
    set_root(world, root_index, make(world, class_id, 0));
    store(world, root(world, root_index), 0, root(world, target));
}

// The order of java.lang.ref: weak before finalization, phantom after, soft before running out.
static void references_are_cleared_in_order(void **state)
{
    (void)state;
    for (uint32_t collector = 0; heap_collector_name(collector) != NULL; collector++) {
        World *world = world_create(options_for(collector, 1), 1);
        set_root(world, 0, make(world, MORTAL, 0));
        make_reference(world, 1, WEAK, 0);
        make_reference(world, 2, PHANTOM, 0);
        set_root(world, 0, make(world, NODE, 0));
        make_reference(world, 3, SOFT, 0);
        make_reference(world, 4, WEAK, 0);
        set_root(world, 0, 0);
        collect(world);
        assert_true(is_cleared(world, 1));
        assert_false(is_cleared(world, 2) || is_cleared(world, 3) || is_cleared(world, 4));
        assert_int_equal(serial_of(world, heap_take_finalizable(&world->machine)), 1);
        collect(world);
        assert_true(is_cleared(world, 2));
        assert_false(heap_has_finalizable(&world->machine));
        assert_int_equal(make(world, BYTES, 2 << 20), 0);
        assert_true(is_cleared(world, 3) && is_cleared(world, 4));
        world_destroy(world);
    }
}

static void counting_frees_a_chain_at_the_next_allocation_but_not_a_cycle(void **state)
{
    (void)state;
    World *world = world_create((HeapOptions){.collector = "refcount", .small = true}, 1);
    for (uint32_t i = 0; i < 4; i++)
        set_root(world, i, make(world, NODE, 0));
    store(world, root(world, 0), 0, root(world, 1));
    store(world, root(world, 2), 0, root(world, 3));
    store(world, root(world, 3), 0, root(world, 2));
    for (uint32_t i = 0; i < 4; i++)
        set_root(world, i, 0);
    set_root(world, 0, make(world, NODE, 0));
    for (uint32_t serial = 1; serial <= 4; serial++)
        assert_int_equal(heap_find_serial(&world->machine, serial) != 0, serial > 2);
    collect(world);
    assert_int_equal(heap_usage(&world->machine).used_bytes, NODE_BYTES);
    world_destroy(world);
}

static void threshold_15_promotes_at_the_16th_collection(void **state)
{
    (void)state;
    World *world = world_create((HeapOptions){.small = true}, 1);
    set_root(world, 0, make(world, NODE, 0));
    while (strcmp(heap_space_name(&world->machine, root(world, 0)), "Old") != 0)
        make(world, NODE, 0);
    assert_int_equal(heap_usage(&world->machine).collections, 16);
    world_destroy(world);
}

static void art_takes_only_large_primitive_arrays_for_its_large_object_space(void **state)
{
    (void)state;
    World *world = world_create((HeapOptions){.collector = "art"}, 1);
    const Machine *machine = &world->machine;
    assert_string_equal(heap_space_name(machine, make(world, BYTES, 12288)), "Large objects");
    assert_string_equal(heap_space_name(machine, make(world, BYTES, 12000)), "Allocation");
    assert_string_equal(heap_space_name(machine, make(world, NODES, 12288)), "Allocation");
    world_destroy(world);
}

static void flags_are_read_as_java_reads_them(void **state)
{
    (void)state;
    HeapOptions options = {0};
    Error error = {0};
    assert_true(heap_options_parse(&options, "-Xmn2M", &error));
    assert_true(heap_options_parse(&options, "-XX:MaxTenuringThreshold=0", &error));
    assert_true(heap_options_parse(&options, "-XX:HeapTargetUtilization=0.75", &error));
    assert_false(heap_options_parse(&options, "-Xss1m", &error) || error.failed);
    assert_int_equal(options.young_bytes, 2097152);
    assert_true(options.max_tenuring_threshold.is_given);
    assert_int_equal(options.utilisation_percent.value, 75);
    const char *bad[] = {"-Xmx", "-Xmx1q", "-Xmx-1", "-Xms99999999999g", "-XX:SurvivorRatio=0"};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        error.failed = false;
        assert_true(heap_options_parse(&options, bad[i], &error) && error.failed);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_reachable_is_lost_and_all_else_is_freed),
        cmocka_unit_test(stress_mode_finds_no_damage),
        cmocka_unit_test(stepping_and_restoring_end_in_the_same_heap_as_running),
        cmocka_unit_test(without_the_barrier_the_machine_stops_before_a_loss),
        cmocka_unit_test(stress_mode_notices_a_store_that_went_round_the_barrier),
        cmocka_unit_test(references_are_cleared_in_order),
        cmocka_unit_test(counting_frees_a_chain_at_the_next_allocation_but_not_a_cycle),
        cmocka_unit_test(threshold_15_promotes_at_the_16th_collection),
        cmocka_unit_test(art_takes_only_large_primitive_arrays_for_its_large_object_space),
        cmocka_unit_test(flags_are_read_as_java_reads_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
