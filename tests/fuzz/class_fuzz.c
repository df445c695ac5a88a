// For libFuzzer: inspects, reads and verifies class files, and runs them on both cores.
#include "tests/fuzz/specimen.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    check_inspection(inspect_class_file, bytes, size);
    Specimen *specimen = specimen_of_classes(bytes, size);
    if (specimen_verify(specimen, CORE_STACK))
        specimen_run(specimen);
    specimen_destroy(specimen);
    return 0;
}
