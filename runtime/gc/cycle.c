#include "runtime/gc/cycle.h"

#include "runtime/gc/cards.h"
#include "runtime/gc/check.h"
#include "runtime/gc/log.h"
#include "runtime/gc/references.h"
#include "runtime/gc/tlab.h"

// A concurrent phase gets a turn this often, and takes this many steps for each tick it waited.
enum { LEAST_TURN_TICKS = 2, MOST_TURN_TICKS = 1024, STEPS_PER_TICK = 4 };

const Task idle_task = {0};

const Plan *cycle_plan(const Machine *machine)
{
    return &collector_of(machine)->plans[cycle_of(machine)->plan];
}

const Phase *cycle_phase(const Machine *machine)
{
    return &cycle_plan(machine)->phases[cycle_of(machine)->phase];
}

void cycle_begin(Machine *machine, uint32_t plan, Cause cause, Fate fate)
{
    Heap *heap = heap_of(machine);
    heap->cycle = (Cycle){
        .is_running = true,
        .is_awaited = cause != CAUSE_THRESHOLD,
        .is_full = true,
        .is_moving = fate == FATE_MOVED,
        .plan = plan,
        .cause = cause,
        .next.action = ACTION_PHASE,
        .finger = UINT32_MAX,
        .soft_policy = cause == CAUSE_LAST_RESORT ? SOFT_CLEAR_ALL : SOFT_BY_AGE,
    };
    tlab_retire_all(machine);
    heap->last_slow_object = 0;
    heap->cycle.before_bytes = heap_used_bytes(heap);
    for (uint32_t i = FIRST_SPACE; i < heap->space_count; i++)
        heap->spaces[i].fate = fate;
    heap->front.is_paused = true;
}

void cycle_await(Machine *machine)
{
    Heap *heap = heap_of(machine);
    heap->cycle.is_awaited = true;
    if (!heap->front.is_paused)
        heap->cycle.next = (Work){.action = ACTION_RESUME};
    heap->front.is_paused = true;
}

static void serve_requests(Machine *machine)
{
    Heap *heap = heap_of(machine);
    while (heap->requests != 0 && !heap->cycle.is_running) {
        Cause cause = (Cause)__builtin_ctz(heap->requests);
        heap->requests &= ~(1U << cause);
        collector_of(machine)->collect(machine, cause);
    }
}

void cycle_request(Machine *machine, Cause cause)
{
    Heap *heap = heap_of(machine);
    heap->requests |= 1U << cause;
    if (heap->cycle.is_running)
        cycle_await(machine);
    serve_requests(machine);
}

// Books the work done since the last call, to the phase that did it.
static void book_time(Heap *heap, Pace pace)
{
    Cycle *cycle = &heap->cycle;
    uint64_t work_ns = cycle->work_ns * (heap_is_android(heap) ? PHONE_SLOWNESS : 1);
    cycle->work_ns = 0;
    cycle->total_ns += work_ns;
    if (pace == PACE_STOPPED)
        cycle->pause_ns[cycle->pause_count - 1] += work_ns;
    if (pace == PACE_STOPPED || cycle->is_awaited) {
        cycle->waited_ns += work_ns;
        heap->stopped_ns += work_ns;
        heap->totals.total_pause_ns += work_ns;
        heap->totals.longest_pause_ns = max_u64(heap->totals.longest_pause_ns, heap->stopped_ns);
    }
}

static void begin_pause(Machine *machine)
{
    Cycle *cycle = cycle_of(machine);
    cycle->pause_count++;
    cycle->work_ns += cycle_plan(machine)->is_chore ? 0 : PAUSE_NS;
}

static void take_first_step(Machine *machine)
{
    if (cycle_phase(machine)->pace == PACE_STOPPED)
        begin_pause(machine);
    log_footprint(heap_of(machine));
    if (cycle_plan(machine)->is_chore)
        return;
    cards_refine_boot(machine);
    machine_announce(machine, (Event){.kind = EVENT_COLLECTION_BEGAN});
}

static void end_cycle(Machine *machine)
{
    Heap *heap = heap_of(machine);
    collector_of(machine)->finish(machine);
    heap->cycle.is_running = false;
    heap->cycle.next = (Work){0};
    if (machine->options.heap.stress && !check_heap(machine))
        return;
    if (!cycle_plan(machine)->is_chore)
        references_note_collection(machine);
    log_collection(machine);
    serve_requests(machine);
}

static bool find_work(Machine *machine, const Task *task)
{
    if (task->find != NULL)
        return task->find(machine);
    cycle_of(machine)->next = (Work){.action = ACTION_PHASE};
    return cycle_of(machine)->cursor == 0;
}

// Goes on to the next phase that has work, or ends the collection.
static void leave_phase(Machine *machine, const Phase *phase)
{
    Heap *heap = heap_of(machine);
    do {
        book_time(heap, phase->pace);
        if (heap->has_fault)
            return;
        if ((++phase)->task == NULL) {
            end_cycle(machine);
            return;
        }
        heap->cycle.phase++;
        heap->cycle.cursor = heap->cycle.stage = 0;
        if (phase->pace == PACE_STOPPED && phase[-1].pace != PACE_STOPPED)
            begin_pause(machine);
        if (phase->task->begin != NULL)
            phase->task->begin(machine);
    } while (!find_work(machine, phase->task));
}

static void take_single_step(Machine *machine, const Task *task)
{
    Cycle *cycle = cycle_of(machine);
    if (cycle->next.action == ACTION_RESUME)
        return;
    if (cycle->phase == 0)
        take_first_step(machine);
    if (task->act != NULL)
        task->act(machine);
    cycle->cursor++;
}

// Takes up to `limit` steps, all in one phase. This loop is where a collection spends its time.
static uint64_t run_phase(Machine *machine, const Phase *phase, uint64_t limit)
{
    const Task *task = phase->task;
    if (task->find == NULL || cycle_of(machine)->next.action == ACTION_RESUME) {
        take_single_step(machine, task);
        if (!find_work(machine, task))
            leave_phase(machine, phase);
        return 1;
    }
    for (uint64_t steps = 1;; steps++) {
        task->act(machine);
        if (!task->find(machine)) {
            leave_phase(machine, phase);
            return steps;
        }
        if (steps == limit)
            return steps;
    }
}

// Turns are short in a small heap, so that the program is seen to run between them.
static uint32_t turn_ticks(const Machine *machine)
{
    uint32_t ticks = cycle_of(machine)->before_bytes / KB;
    return (uint32_t)max_u64(LEAST_TURN_TICKS, min_u64(ticks, MOST_TURN_TICKS));
}

static bool takes_turns(const Machine *machine)
{
    const Cycle *cycle = cycle_of(machine);
    return cycle->is_running && !cycle->is_awaited && cycle_phase(machine)->pace == PACE_CONCURRENT;
}

static void let_program_run(Machine *machine)
{
    Heap *heap = heap_of(machine);
    MachineState *state = machine->state;
    state->collector_tick = UINT64_MAX;
    if (heap->cycle.is_running) {
        book_time(heap, PACE_CONCURRENT);
        state->collector_tick = state->counts.ticks + turn_ticks(machine);
    }
    heap->stopped_ns = 0;
    heap->front.is_paused = false;
}

static uint64_t run_turn(Machine *machine, uint64_t limit)
{
    Cycle *cycle = cycle_of(machine);
    uint32_t slice_steps = cycle->slice_steps;
    uint64_t steps = run_phase(machine, cycle_phase(machine), min_u64(limit, slice_steps));
    cycle->slice_steps = takes_turns(machine) ? slice_steps - (uint32_t)steps : 0;
    return steps;
}

uint64_t heap_step(Machine *machine, uint64_t limit)
{
    Heap *heap = heap_of(machine);
    uint64_t steps = 0;
    while (heap->front.is_paused && steps < limit && !heap->has_fault) {
        steps += takes_turns(machine) ? run_turn(machine, limit - steps)
                                      : run_phase(machine, cycle_phase(machine), limit - steps);
        bool is_turn_over = takes_turns(machine) && heap->cycle.slice_steps == 0;
        if (!heap->has_fault && (is_turn_over || !heap->cycle.is_running))
            let_program_run(machine);
        if (machine->stop_requested)
            break;
    }
    return max_u64(steps, 1);
}

void heap_tick(Machine *machine)
{
    Heap *heap = heap_of(machine);
    machine->state->collector_tick = UINT64_MAX;
    if (!heap->cycle.is_running || heap->front.is_paused)
        return;
    heap->cycle.next = (Work){.action = ACTION_RESUME};
    heap->cycle.slice_steps = turn_ticks(machine) * STEPS_PER_TICK;
    heap->front.is_paused = true;
}
