// Every method of the library decodes and verifies, and so does every class made for its call
// sites.
#include "translate/source.h"
#include "vm-stack/code.h"
#include "vm-stack/opcodes.h"

#include <setjmp.h>
#include <stdio.h>
#include <string.h>

#include <cmocka.h>

typedef struct {
    Library *library;
    ClassSources sources;
    ClassTable *table;
} Fixture;

// Finding a call site's class adds it to the table, so that it is checked in its turn.
static void find_call_sites(ClassTable *table, const Code *code)
{
    Error error = {0};
    for (uint32_t i = 0; i < code->count; i++)
        if (code->instructions[i].opcode == JVM_invokedynamic)
            class_table_find(table, code->instructions[i].link->class_name, &error);
    // The overlay leaves out some classes that the JDK's own code still names.
    if (error.failed && strcmp(error.throwable, "java/lang/NoClassDefFoundError") != 0)
        fail_msg("%s", error.message);
}

static void verify_every_method(ClassTable *table)
{
    size_t verified = 0;
    for (size_t id = 1; id < table->methods.count; id++) {
        Error error = {0};
        if (table->methods.items[id]->body_offset == 0)
            continue;
        const Code *code = stack_code_read(table, table->methods.items[id], &error);
        if (code == NULL) {
            fail_msg("%s", error.message);
            return;
        }
        find_call_sites(table, code);
        verified++;
    }
    assert_true(verified > 30000);
}

static void as_trusted_code(void **state)
{
    verify_every_method(((Fixture *)*state)->table);
}

static void with_every_check(void **state)
{
    ClassTable *table = ((Fixture *)*state)->table;
    for (size_t id = 1; id < table->classes.count; id++)
        ((Class *)table->classes.items[id])->is_library = false;
    verify_every_method(table);
}

static int read_library(void **state)
{
    Fixture *fixture = *state = allocate(1, sizeof *fixture);
    Text path = {0};
    const char *home = getenv("TWINVM_HOME");
    text_printf(&path, "%s/library.bin", home != NULL ? home : "build");
    fixture->library = library_open(text_string(&path), &(Error){0});
    text_free(&path);
    if (fixture->library == NULL)
        return 1;
    fixture->sources.library = fixture->library;
    fixture->table = class_table_create(source_of_code(&fixture->sources));
    for (uint32_t i = 0; i < library_count(fixture->library); i++) {
        const char *name = library_entry(fixture->library, i).name;
        const char *suffix = strstr(name, ".class");
        if (suffix != NULL)
            class_table_find(fixture->table,
                             symbol_intern_bytes(&fixture->table->symbols, name, suffix - name),
                             &(Error){0});
    }
    return 0;
}

static int close_library(void **state)
{
    Fixture *fixture = *state;
    class_table_destroy(fixture->table);
    library_close(fixture->library);
    free(fixture);
    return 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(as_trusted_code, read_library, close_library),
        cmocka_unit_test_setup_teardown(with_every_check, read_library, close_library),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
