// Class files and methods that are spelled out byte by byte.
#include "runtime/code/type_flow.h"
#include "translate/call_sites/class_writer.h"
#include "vm-stack/code.h"
#include "vm-stack/listing.h"

#include <setjmp.h>
#include <string.h>

#include <cmocka.h>

// The classes that exist: Object, and Sample, whose one method is `static void run(Sample, Lost)`.
typedef struct {
    ClassTable *table;
    Text file;
    Error error;
} Fixture;

static Class *read_class(void *context, ClassTable *table, Symbol name, Error *error)
{
    const Fixture *fixture = context;
    if (strcmp(name, "Sample") == 0)
        return class_file_read(table, "Sample.class", (const uint8_t *)fixture->file.bytes,
                               fixture->file.length, error);
    if (strcmp(name, "java/lang/Object") != 0)
        return NULL;
    const Class object = {.name = name, .access = ACC_PUBLIC, .is_library = true};
    return arena_copy(&table->arena, &object, 1, sizeof object);
}

static int set_up(void **state)
{
    Fixture *fixture = allocate(1, sizeof *fixture);
    fixture->table = class_table_create((CodeSource){.context = fixture, .read_class = read_class});
    *state = fixture;
    return 0;
}

static int tear_down(void **state)
{
    Fixture *fixture = *state;
    class_table_destroy(fixture->table);
    text_free(&fixture->file);
    free(fixture);
    return 0;
}

static ClassWriter begin_sample(Fixture *fixture)
{
    ClassWriter writer = {.symbols = &fixture->table->symbols, .name = "Sample"};
    writer_begin_method(&writer, ACC_STATIC, "run", "(LSample;LLost;)V");
    return writer;
}

static void end_sample(Fixture *fixture, ClassWriter *writer)
{
    writer_end_method(writer);
    writer_finish(writer, &fixture->file);
    fixture->file.bytes[7] = 50; // The major version of Java 6, the last that allows jsr.
}

static const Code *verify_sample(Fixture *fixture, ClassWriter *writer)
{
    end_sample(fixture, writer);
    const Class *class = class_table_find(fixture->table, "Sample", &fixture->error);
    assert_non_null(class);
    return stack_code_read(fixture->table, &class->methods[0], &fixture->error);
}

static const Code *verify_bytes(Fixture *fixture, const uint8_t *bytes, size_t size)
{
    ClassWriter writer = begin_sample(fixture);
    text_add_bytes(&writer.code, bytes, size);
    writer.max_stack = 8;
    writer.max_locals = UINT16_MAX;
    return verify_sample(fixture, &writer);
}

static void assert_says(const Error *error, const char *part)
{
    if (strstr(error->message, part) == NULL)
        fail_msg("\"%s\" lacks \"%s\"", error->message, part);
}

static void every_cut_of_a_file_is_refused_with_a_place(void **state)
{
    Fixture *fixture = *state;
    ClassWriter writer = begin_sample(fixture);
    emit_plain(&writer, JVM_return);
    end_sample(fixture, &writer);
    const uint8_t *bytes = (const uint8_t *)fixture->file.bytes;
    for (size_t size = 0; size <= fixture->file.length + 1; size++) {
        Error error = {0};
        const Class *class = class_file_read(fixture->table, "Cut.class", bytes, size, &error);
        assert_int_equal(class != NULL, size == fixture->file.length);
        if (class == NULL)
            assert_says(&error, "Cut.class: offset 0x");
    }
}

static void a_bad_descriptor_is_refused(void **state)
{
    Fixture *fixture = *state;
    ClassWriter writer = begin_sample(fixture);
    writer_add_field(&writer, 0, "count", "Lint");
    emit_plain(&writer, JVM_return);
    end_sample(fixture, &writer);
    assert_null(class_table_find(fixture->table, "Sample", &fixture->error));
    assert_says(&fixture->error, "\"Lint\", is not a legal field descriptor");
}

static void a_member_may_not_be_declared_twice(void **state)
{
    Fixture *fixture = *state;
    ClassWriter writer = begin_sample(fixture);
    writer_add_field(&writer, 0, "count", "I");
    writer_add_field(&writer, 0, "count", "I");
    emit_plain(&writer, JVM_return);
    end_sample(fixture, &writer);
    assert_null(class_table_find(fixture->table, "Sample", &fixture->error));
    assert_says(&fixture->error, "count I is declared twice");
}

static void a_jump_must_land_on_an_instruction(void **state)
{
    const uint8_t bytes[] = {JVM_goto, 0, 4, JVM_bipush, JVM_return, JVM_return};
    assert_null(verify_bytes(*state, bytes, sizeof bytes));
    assert_says(&((Fixture *)*state)->error, "pc 0, goto: jumps to pc 4, where no instruction");
}

static void back_edges_tick_but_array_initialisers_do_not(void **state)
{
    const uint8_t bytes[] = {
        JVM_iconst_2,
        JVM_newarray,
        10, // new int[2]
        JVM_dup,
        JVM_iconst_0,
        JVM_iconst_m1,
        JVM_iastore, // {-1,
        JVM_iconst_1,
        JVM_dup,
        JVM_iastore, // [1] = 1
        JVM_goto,
        0,
        3, // Forward.
        JVM_goto,
        0xff,
        0xf3, // Back to 0.
    };
    const Instruction *instructions = verify_bytes(*state, bytes, sizeof bytes)->instructions;
    assert_int_equal(instructions[4].constant, 0xffffffff);
    for (uint32_t i = 0; i <= 10; i++)
        assert_int_equal((instructions[i].flags & INSTRUCTION_TICKS) != 0, i == 8 || i == 10);
}

static void roots_tell_locals_from_operands_from_arguments(void **state)
{
    ClassWriter writer = begin_sample(*state);
    emit_plain(&writer, JVM_aload_0);
    emit_plain(&writer, JVM_lconst_0);
    emit_plain(&writer, JVM_aload_1);
    emit_member(&writer, JVM_invokestatic, "Sample", "take", "(JLLost;)V");
    emit_plain(&writer, JVM_return);
    const RootMap *roots = code_roots(verify_sample(*state, &writer), 3);
    const uint32_t expected[] = {0, 1, 2, 5};
    assert_int_equal(roots->while_throwing, 2);
    assert_int_equal(roots->while_calling, 3);
    assert_int_equal(roots->count, 4);
    assert_memory_equal(roots->slots, expected, sizeof expected);
}

static void a_missing_class_fits_anything_but_nothing_fits_it(void **state)
{
    Fixture *fixture = *state;
    ClassWriter writer = begin_sample(fixture);
    emit_plain(&writer, JVM_aload_1);
    emit_member(&writer, JVM_putstatic, "Sample", "found", "LSample;");
    emit_plain(&writer, JVM_aload_0);
    emit_member(&writer, JVM_putstatic, "Sample", "other", "LOther;");
    emit_plain(&writer, JVM_return);
    assert_null(verify_sample(fixture, &writer));
    assert_string_equal(fixture->error.throwable, "java/lang/NoClassDefFoundError");
    assert_string_equal(fixture->error.message, "Other");
}

static void each_jsr_has_a_copy_with_its_own_roots(void **state)
{
    const uint8_t bytes[] = {
        JVM_jsr,      0,       9, JVM_iconst_0, JVM_istore_0, // Local 0 becomes an int.
        JVM_jsr,      0,       4, JVM_return,                 //
        JVM_astore_1, JVM_ret, 1,
    };
    const Code *code = verify_bytes(*state, bytes, sizeof bytes);
    assert_int_equal(code->listed_count, 7);
    uint32_t first_ret = code->instructions[0].target + 1;
    uint32_t second_ret = code->instructions[3].target + 1;
    assert_int_equal(code->instructions[first_ret].target, 1);
    assert_int_equal(code->instructions[second_ret].target, 4);
    assert_int_equal(code_roots(code, first_ret)->count, 1);
    assert_int_equal(code_roots(code, second_ret)->count, 0);
}

static void subroutines_that_double_at_each_level_are_refused(void **state)
{
    Text bytes = {0};
    for (uint8_t level = 0; level < 30; level++) {
        const uint8_t subroutine[] = {JVM_astore, level, JVM_jsr, 0,       8,
                                      JVM_jsr,    0,     5,       JVM_ret, level};
        text_add_bytes(&bytes, subroutine, sizeof subroutine);
    }
    text_add_char(&bytes, (char)JVM_return);
    assert_null(verify_bytes(*state, (const uint8_t *)bytes.bytes, bytes.length));
    assert_says(&((Fixture *)*state)->error, "too many subroutine calls");
    text_free(&bytes);
}

static void many_slots_times_many_blocks_is_refused(void **state)
{
    Text bytes = {0};
    for (int i = 0; i < 20000; i++)
        text_add_bytes(&bytes, (const uint8_t[]){JVM_goto, 0, 3}, 3);
    text_add_char(&bytes, (char)JVM_return);
    assert_null(verify_bytes(*state, (const uint8_t *)bytes.bytes, bytes.length));
    assert_says(&((Fixture *)*state)->error, "too many slots, branches and handlers");
    text_free(&bytes);
}

static void wide_is_listed_as_javap_lists_it(void **state)
{
    const uint8_t bytes[] = {JVM_iconst_0, JVM_istore_0, JVM_wide,  JVM_iinc, 0, 0,
                             0xfc,         0x18,         JVM_return};
    const Code *code = verify_bytes(*state, bytes, sizeof bytes);
    Text operands = {0};
    stack_list_operands(&operands, code, &code->instructions[2], NAME_SHORT);
    assert_string_equal(stack_mnemonic(&code->instructions[2]), "iinc_w");
    assert_string_equal(text_string(&operands), "0, -1000");
    text_free(&operands);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(every_cut_of_a_file_is_refused_with_a_place),
        TEST(a_bad_descriptor_is_refused),
        TEST(a_member_may_not_be_declared_twice),
        TEST(a_jump_must_land_on_an_instruction),
        TEST(back_edges_tick_but_array_initialisers_do_not),
        TEST(roots_tell_locals_from_operands_from_arguments),
        TEST(a_missing_class_fits_anything_but_nothing_fits_it),
        TEST(each_jsr_has_a_copy_with_its_own_roots),
        TEST(subroutines_that_double_at_each_level_are_refused),
        TEST(many_slots_times_many_blocks_is_refused),
        TEST(wide_is_listed_as_javap_lists_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
