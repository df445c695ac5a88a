// For libFuzzer: inspects, reads and verifies class files, and runs them on both cores.
#include "tests/fuzz/mutate.h"

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t max_size, unsigned seed)
{
    return mutate_file(specimen_of_classes, bytes, size, max_size, seed);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    Specimen specimen = specimen_of_classes(bytes, size);
    if (specimen.files.count > 0) {
        Blob file = specimen.files.items[specimen.checksum % specimen.files.count];
        check_inspection(inspect_class_file, file.bytes, file.size);
    }
    if (specimen_verify(&specimen, CORE_STACK))
        specimen_run(&specimen);
    specimen_free(&specimen);
    return 0;
}
