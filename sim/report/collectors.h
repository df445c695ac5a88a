// Runs programs under every collector, for `compare --gc all`.
#ifndef SIM_REPORT_COLLECTORS_H
#define SIM_REPORT_COLLECTORS_H

#include "runtime/gc/inspect.h"
#include "sim/report/report.h"

typedef struct {
    const char *program, *collector;
    Verdict verdict;
    Error detail;
    HeapTotals totals;
} CollectorRun;

typedef VECTOR(CollectorRun) CollectorRuns;

// Adds a run for each collector. `name` is borrowed.
void collectors_try(CollectorRuns *runs, Program *program, const char *name, TrialSeries *series,
                    const Text *expected);
void text_add_collector_runs(Text *text, const CollectorRuns *runs, ReportStyle style);

#endif
