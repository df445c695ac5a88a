// Owns one input of a fuzzer, opened as a program, and what the three targets do with it. A fault
// that no sanitizer would notice fails an assertion.
#ifndef TESTS_FUZZ_SPECIMEN_H
#define TESTS_FUZZ_SPECIMEN_H

#include "sim/inspect/inspection.h"
#include "sim/program/class_path.h"
#include "translate/source.h"

typedef struct {
    ClassSources sources;
    ClassPath path;
    ClassTable *table;
    VECTOR(const Class *) classes; // Those that could be laid out.
} Specimen;

// Class files end to end, so that a program may have several classes.
Specimen *specimen_of_classes(const uint8_t *bytes, size_t size);
// The checksum is mended first, or no change would get past it.
Specimen *specimen_of_dex(const uint8_t *bytes, size_t size);
void specimen_destroy(Specimen *specimen);

// Verifies and lists every method. False if any class or method is refused.
bool specimen_verify(Specimen *specimen, CoreKind core);
// Runs main for a while on each core that can. Two cores must do the same.
void specimen_run(Specimen *specimen);
// Checks that the rows cover the file, if it can be inspected.
void check_inspection(bool (*inspect)(Inspection *), const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

#endif
