// For libFuzzer: inspects, reads and verifies a dex file, writes it again, and runs it.
#include "tests/fuzz/specimen.h"
#include "translate/dex/dex_writer.h"

static void write_again(Specimen *specimen)
{
    Text dex = {0};
    if (dex_write(specimen->table, specimen->classes.items, specimen->classes.count, &dex,
                  &(Error){0}))
        check_inspection(inspect_dex_file, (const uint8_t *)dex.bytes, dex.length);
    text_free(&dex);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    check_inspection(inspect_dex_file, bytes, size);
    Specimen *specimen = specimen_of_dex(bytes, size);
    if (specimen_verify(specimen, CORE_REGISTER)) {
        write_again(specimen);
        specimen_run(specimen);
    }
    specimen_destroy(specimen);
    return 0;
}
