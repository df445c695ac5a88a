// The changes that the fuzzers make to an input. libFuzzer's own mostly insert or remove bytes, and
// few files can be read after that. Fewer still verify, and only those run.
#ifndef TESTS_FUZZ_MUTATE_H
#define TESTS_FUZZ_MUTATE_H

#include "tests/fuzz/specimen.h"

typedef Specimen SpecimenOpener(const uint8_t *bytes, size_t size);

// Tries changes to the instructions of one method, until one verifies. The size stays the same.
void mutate_code(SpecimenOpener *open, uint8_t *bytes, size_t size, unsigned seed);
// That, or a change to a few bytes in place, or any of libFuzzer's. Returns the new size.
size_t mutate_file(SpecimenOpener *open, uint8_t *bytes, size_t size, size_t max_size,
                   unsigned seed);

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t max_size, unsigned seed);

#endif
