// What is noted down the first time that the lead machine passes a stretch of the run: the samples
// of the timeline and the entries of the journals. A replay adds nothing.
#ifndef SIM_SESSION_RECORD_H
#define SIM_SESSION_RECORD_H

#include "sim/session/journal.h"
#include "sim/session/timeline.h"

enum { SAMPLE_COUNT = 1024 };

typedef struct {
    uint32_t depth;
    unsigned marks;
} Sample;

typedef VECTOR(JournalEntry) Journal;

// Starts as {0}.
typedef struct {
    uint64_t moment, position; // The frontier.

    // Sample N stands for the 1 << width_shift positions from N << width_shift. When the samples
    // run out, each two become one.
    Sample samples[SAMPLE_COUNT];
    unsigned width_shift;
    size_t depths_taken;

    Journal journals[JOURNAL_COUNT];
    size_t stamped[JOURNAL_COUNT]; // Entries from here on do not know their moment yet.
} Record;

// Shortens a run, so that it is all old or all new, and stops where a sample is due.
void record_limit(const Record *record, const Machine *machine, RunLimits *limits);
// For an event in a run that is new. True asks the run to stop, as only then are counts exact.
bool record_hear(Record *record, const Event *event);
// After every run.
void record_catch_up(Record *record, const Machine *machine);
void record_discard_future(Record *record, const Machine *machine);
void record_free(Record *record);

#endif
