// For libFuzzer: translates class files, writes them as dex, and runs them on both cores. Few
// changes to raw bytes would verify, so this target changes instructions until one does.
#include "runtime/base/map.h"
#include "runtime/code/code.h"
#include "tests/fuzz/specimen.h"
#include "translate/dex/dex_writer.h"
#include "vm-stack/class_file.h"
#include "vm-stack/code.h"

#include <string.h>

enum { MAX_TRIES = 200, LAST_OPCODE = 0xc9 };

static uint32_t pick(uint64_t *random, size_t count)
{
    *random = mix_bits(*random + 1);
    return (uint32_t)(*random % count);
}

static void change_instruction(uint8_t *bytes, const Code *code, uint64_t *random)
{
    const Instruction *target = &code->instructions[pick(random, code->listed_count)];
    const Instruction *other = &code->instructions[pick(random, code->listed_count)];
    switch (pick(random, 4)) {
    case 0: bytes[target->pc] = (uint8_t)pick(random, LAST_OPCODE + 1); break;
    case 1: bytes[target->pc + target->size - 1] += pick(random, 17) - 8; break;
    case 2: memset(bytes + target->pc, 0, target->size); break;
    default:
        memmove(bytes + target->pc, bytes + other->pc, min_u64(target->size, other->size));
        break;
    }
}

static const Code *pick_code(Specimen *specimen, uint64_t *random)
{
    const Class *class = specimen->classes.items[pick(random, specimen->classes.count)];
    if (class->method_count == 0)
        return NULL;
    const Method *method = &class->methods[pick(random, class->method_count)];
    return method->body_offset == 0
               ? NULL
               : class_table_code(specimen->table, method, CORE_STACK, &(Error){0});
}

// Changes the specimen's own copy of the file, and keeps the change only if it verifies.
static bool try_change(Specimen *specimen, const Code *code, uint64_t *random)
{
    ClassTable *table = specimen->table;
    uint8_t *bytes = (uint8_t *)code->bytes;
    const uint8_t *original = arena_copy(&table->arena, bytes, code->size_bytes, 1);
    for (uint32_t count = 1 + pick(random, 2); count > 0; count--)
        change_instruction(bytes, code, random);
    if (memcmp(bytes, original, code->size_bytes) != 0 &&
        stack_code_read(table, code->method, &(Error){0}) != NULL)
        return true;
    memcpy(bytes, original, code->size_bytes);
    return false;
}

static size_t join_files(const Specimen *specimen, uint8_t *bytes)
{
    size_t size = 0;
    VECTOR_FOR_EACH (class, &specimen->classes) {
        memcpy(bytes + size, class_file_of(*class)->bytes, (*class)->file_bytes);
        size += (*class)->file_bytes;
    }
    return size;
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t max_size, unsigned seed)
{
    (void)max_size;
    uint64_t random = seed;
    Specimen *specimen = specimen_of_classes(bytes, size);
    for (int i = 0; i < MAX_TRIES && specimen->classes.count > 0; i++) {
        const Code *code = pick_code(specimen, &random);
        if (code != NULL && try_change(specimen, code, &random)) {
            size = join_files(specimen, bytes);
            break;
        }
    }
    specimen_destroy(specimen);
    return size;
}

static void write_and_read_back(Specimen *specimen)
{
    Text dex = {0};
    if (dex_write(specimen->table, specimen->classes.items, specimen->classes.count, &dex,
                  &(Error){0})) {
        Specimen *written = specimen_of_dex((const uint8_t *)dex.bytes, dex.length);
        specimen_verify(written, CORE_REGISTER);
        specimen_destroy(written);
    }
    text_free(&dex);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    Specimen *specimen = specimen_of_classes(bytes, size);
    if (specimen_verify(specimen, CORE_REGISTER)) {
        write_and_read_back(specimen);
        specimen_run(specimen);
    }
    specimen_destroy(specimen);
    return 0;
}
