#include "sim/report/comparison.h"

#include "sim/report/expected.h"
#include "translate/dex/dex_writer.h"

#include <math.h>
#include <string.h>

const char *const verdict_names[VERDICT_COUNT] = {
    "ok",       "nonzero-exit", "wrong-output",  "twins-disagree",
    "deadlock", "step-limit",   "compile-error", "cannot-run",
};

Verdict trial_verdict(const Trial *trial, const Text *expected, Error *detail)
{
    if (trial->stop == STOP_DEADLOCK) {
        error_set(detail, "no thread can ever run again");
        return VERDICT_DEADLOCK;
    }
    if (trial->stop != STOP_ENDED) {
        error_set(detail, "still running after %s%llu steps",
                  trial->allowance.is_out_of_time ? "all the time allowed for " : "",
                  (unsigned long long)trial->series->max_steps);
        return VERDICT_STEP_LIMIT;
    }
    // An uncaught exception explains wrong output better than the output does.
    int status = trial->machine->state->exit_status;
    const char *errors = text_string(&trial->errors);
    if (status != 0)
        error_set(detail, "status %d%s%.*s", status, *errors == '\0' ? "" : ": ",
                  (int)strcspn(errors, "\n"), errors);
    Error difference = {0};
    if (expected == NULL || expected_check(expected, trial, &difference))
        return status == 0 ? VERDICT_OK : VERDICT_NONZERO_EXIT;
    error_set(detail, "%s", difference.message);
    return VERDICT_WRONG_OUTPUT;
}

static void worsen(Comparison *comparison, Verdict verdict, const char *detail)
{
    if (verdict <= comparison->verdict)
        return;
    comparison->verdict = verdict;
    comparison->detail = (Error){0};
    error_set(&comparison->detail, "%s", detail);
}

static void judge(Comparison *comparison, const Trial trials[CORE_COUNT], const Text *expected)
{
    comparison->has_compared_outputs = true;
    for (CoreKind core = 0; core < CORE_COUNT; core++) {
        const Trial *trial = &trials[core];
        comparison->has_compared_outputs &= trial->machine != NULL && trial->stop != STOP_LIMIT;
        if (trial->machine == NULL)
            continue;
        Error detail = {0};
        worsen(comparison, trial_verdict(trial, expected, &detail), detail.message);
        comparison->has_read_clock |= trial->machine->state->has_read_clock;
    }
    if (!comparison->has_compared_outputs)
        return;
    comparison->outputs_match = trials_agree(&trials[CORE_STACK], &trials[CORE_REGISTER]);
    if (!comparison->outputs_match)
        worsen(comparison, VERDICT_TWINS_DISAGREE, "the cores' output or exit status differs");
}

static void run_and_tally(Comparison *comparison, Program *program, TrialSeries *series,
                          const Text *expected)
{
    MachineOptions options = series->options->machine;
    options.unfused = true;
    Trial trials[CORE_COUNT] = {0};
    Error error = {0};
    for (CoreKind core = 0; core < CORE_COUNT && !error.failed; core++)
        if (program_for_core(program, core) != NULL)
            trial_run(&trials[core], series, program, core, options, &error);
    comparison->has_tally = !error.failed;
    if (error.failed) {
        worsen(comparison, VERDICT_CANNOT_RUN, error.message);
    } else {
        judge(comparison, trials, expected);
        comparison->tally =
            tally_program(program, (Machine *[]){trials[0].machine, trials[1].machine});
        comparison->tally.has_measure[MEASURE_TIME] = true;
    }
    for (CoreKind core = 0; core < CORE_COUNT; core++) {
        comparison->tally.total.of[core][MEASURE_TIME] = trials[core].nanoseconds / 1000;
        trial_free(&trials[core]);
    }
}

// The class files as they are, against the one dex file that `twinvm dex` would write. 0 if none.
static uint64_t file_bytes(Program *side, CoreKind core)
{
    if (side->is_dex)
        return side->dex_bytes;
    ClassList classes = program_classes(side, &(Error){0});
    uint64_t size = 0;
    if (core == CORE_STACK) {
        for (size_t i = 0; i < classes.count; i++)
            size += classes.items[i]->file_bytes;
        return size;
    }
    Text dex = {0};
    size = dex_write(side->table, classes.items, classes.count, &dex, &(Error){0}) ? dex.length : 0;
    text_free(&dex);
    return size;
}

static void add_file_sizes(Tally *tally, Program *program)
{
    tally->has_measure[MEASURE_FILE_BYTES] = true;
    for (CoreKind core = 0; core < CORE_COUNT; core++) {
        if (!tally->has_core[core])
            continue;
        tally->total.of[core][MEASURE_FILE_BYTES] =
            file_bytes(program_for_core(program, core), core);
        tally->has_measure[MEASURE_FILE_BYTES] &= tally->total.of[core][MEASURE_FILE_BYTES] > 0;
    }
}

// What the user typed to name the program.
static const char *path_of_request(const ProgramRequest *request)
{
    if (request->path != NULL)
        return request->path;
    if (request->snippet != NULL)
        return "-e";
    return request->main != NULL ? request->main : "";
}

Comparison comparison_make(const ProgramRequest *request, TrialSeries *series, const Text *expected)
{
    Comparison comparison = {0};
    Error error = {0};
    Program *program = program_open(request, &comparison.messages, &error);
    comparison.path = string_copy(path_of_request(request));
    comparison.name = string_copy(program == NULL ? comparison.path : program->name);
    if (program == NULL) {
        worsen(&comparison,
               comparison.messages.length > 0 ? VERDICT_COMPILE_ERROR : VERDICT_CANNOT_RUN,
               error.message);
        return comparison;
    }
    comparison.note = program->note;
    if (series != NULL) {
        run_and_tally(&comparison, program, series, expected);
    } else {
        comparison.tally = tally_program(program, NULL);
        comparison.has_tally = true;
    }
    if (comparison.has_tally)
        add_file_sizes(&comparison.tally, program);
    program_destroy(program);
    return comparison;
}

void comparison_free(Comparison *comparison)
{
    free(comparison->name);
    free(comparison->path);
    text_free(&comparison->messages);
    tally_free(&comparison->tally);
}

bool comparison_is_fair(const Comparison *comparison)
{
    return comparison->verdict <= VERDICT_WRONG_OUTPUT;
}

double mean_ratio(const Comparison *comparisons, size_t count, Measure measure)
{
    double logarithms = 0;
    size_t used = 0;
    for (const Comparison *one = comparisons; one < comparisons + count; one++) {
        double ratio = figures_ratio(&one->tally.total, measure);
        if (comparison_is_fair(one) && one->tally.has_measure[measure] && ratio > 0) {
            logarithms += log(ratio);
            used++;
        }
    }
    return used == 0 ? 0 : exp(logarithms / (double)used);
}
