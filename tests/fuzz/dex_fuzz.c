// For libFuzzer: reads a dex file, verifies and lists its code, writes it again and inspects it.
// The library file is named by TWINVM_LIBRARY.
#include "runtime/library.h"
#include "sim/inspect/inspection.h"
#include "translate/dex/dex_writer.h"
#include "vm-register/code.h"
#include "vm-register/dex_file.h"
#include "vm-register/listing.h"
#include "vm-stack/class_file.h"

#include <assert.h>

typedef struct {
    Library *library;
    ClassTable *table;
    const DexFile *file;
    VECTOR(const Class *) classes;
} Opened;

static Class *read_class(void *context, ClassTable *table, Symbol name, Error *error)
{
    LibraryEntry entry;
    if (library_find_class(((Opened *)context)->library, name, &entry)) {
        Class *class = class_file_read_trusted(table, entry.name, entry.bytes, entry.size, error);
        class->is_library = true;
        return class;
    }
    const DexFile *file = ((Opened *)context)->file;
    for (uint32_t i = 0; i < file->tables[DEX_CLASSES].count; i++)
        if (dex_file_class_name(file, i, &(Error){0}) == name)
            return dex_file_read_class(file, i, error);
    return NULL;
}

static const Code *read_code(void *context, ClassTable *table, const Method *method, CoreKind core,
                             Error *error)
{
    (void)context;
    (void)core;
    return register_code_read(table, method, error);
}

static void list_code(ClassTable *table, const Method *method, Error *error)
{
    const Code *code = class_table_code(table, method, CORE_REGISTER, error);
    Text text = {0};
    for (uint32_t i = 0; code != NULL && i < code->count; i++) {
        register_list_operands(&text, code, &code->instructions[i], NAME_SHORT);
        if ((code->instructions[i].flags & INSTRUCTION_REACHED) != 0)
            code_roots(code, i);
    }
    text_free(&text);
}

static void open_all(Opened *opened, const uint8_t *bytes, size_t size, Error *error)
{
    opened->table = class_table_create((CodeSource){.context = opened, read_class, read_code});
    opened->file = dex_file_open(opened->table, "fuzz.dex", bytes, size, error);
    for (uint32_t i = 0; opened->file != NULL && i < opened->file->tables[DEX_CLASSES].count; i++) {
        Symbol name = dex_file_class_name(opened->file, i, error);
        const Class *class = name == NULL ? NULL : class_table_find(opened->table, name, error);
        if (class == NULL || !class_is_own(class))
            continue;
        VECTOR_PUSH(&opened->classes, class);
        for (uint32_t k = 0; k < class->method_count; k++)
            if (class->methods[k].body_offset != 0)
                list_code(opened->table, &class->methods[k], error);
    }
}

static void close_all(Opened *opened)
{
    class_table_destroy(opened->table);
    VECTOR_FREE(&opened->classes);
    library_close(opened->library);
}

// The rows must cover the file.
static void inspect(const uint8_t *bytes, size_t size)
{
    Inspection inspection = {class_table_create((CodeSource){0}),
                             .reader = {"fuzz.dex", bytes, size, 0, &(Error){0}}};
    if (inspect_dex_file(&inspection)) {
        const InspectedRow *last = &inspection.rows.items[inspection.rows.count - 1];
        assert(last->offset + last->size_bytes == size);
    }
    class_table_destroy(inspection.table);
    inspection_free(&inspection);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    Error error = {0};
    Opened opened = {.library = library_open(getenv("TWINVM_LIBRARY"), &error)};
    assert(opened.library != NULL);
    open_all(&opened, bytes, size, &error);
    Text written = {0};
    if (!error.failed &&
        dex_write(opened.table, opened.classes.items, opened.classes.count, &written, &error))
        inspect((const uint8_t *)written.bytes, written.length);
    text_free(&written);
    close_all(&opened);
    inspect(bytes, size);
    return 0;
}
