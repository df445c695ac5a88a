#include "sim/allowance.h"

#include "sim/streams.h"

#include <time.h>

enum {
    SECOND = 1000000000,
    BASE_NANOSECONDS = 2 * SECOND,
    NANOSECONDS_PER_STEP = 250, // An instruction takes one or two.
    STEPS_BETWEEN_LOOKS = 1 << 14,
    NANOSECONDS_BETWEEN_LOOKS = SECOND / 100,
};

uint64_t processor_nanoseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (uint64_t)now.tv_sec * SECOND + (uint64_t)now.tv_nsec;
}

Allowance allowance_begin(uint64_t max_steps)
{
    if (max_steps > INT64_MAX / NANOSECONDS_PER_STEP)
        return (Allowance){max_steps, NO_LIMIT, INT64_MAX, false};
    uint64_t nanoseconds = BASE_NANOSECONDS + max_steps * NANOSECONDS_PER_STEP;
    return (Allowance){.max_steps = max_steps, processor_nanoseconds() + nanoseconds};
}

bool allowance_is_spent(const Allowance *allowance, const Machine *machine)
{
    return allowance->is_out_of_time || machine_moment(machine) >= allowance->max_steps;
}

static void look_at_clock(Allowance *allowance)
{
    int64_t now = real_nanoseconds();
    if (now < allowance->next_look_nanoseconds)
        return;
    allowance->next_look_nanoseconds = now + NANOSECONDS_BETWEEN_LOOKS;
    allowance->is_out_of_time = processor_nanoseconds() > allowance->deadline_nanoseconds;
}

Stop allowance_run(Allowance *allowance, Machine *machine, uint64_t steps)
{
    uint64_t end = min_u64(machine_moment(machine) + steps, allowance->max_steps);
    uint64_t stride = allowance->deadline_nanoseconds == NO_LIMIT ? steps : STEPS_BETWEEN_LOOKS;
    Stop stop = STOP_LIMIT;
    while (stop == STOP_LIMIT && machine_moment(machine) < end && !allowance->is_out_of_time) {
        RunLimits limits = RUN_TO_END;
        limits.moment = min_u64(machine_moment(machine) + stride, end);
        stop = machine_run(machine, limits);
        look_at_clock(allowance);
    }
    return stop;
}
