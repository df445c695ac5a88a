// For libFuzzer: inspects, reads and verifies a dex file, runs it, and writes it again.
#include "tests/fuzz/mutate.h"

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t max_size, unsigned seed)
{
    return mutate_file(specimen_of_dex, bytes, size, max_size, seed);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    check_inspection(inspect_dex_file, bytes, size);
    Specimen specimen = specimen_of_dex(bytes, size);
    if (specimen_verify(&specimen, CORE_REGISTER)) {
        specimen_run(&specimen);
        specimen_check_as_dex(&specimen);
    }
    specimen_free(&specimen);
    return 0;
}
