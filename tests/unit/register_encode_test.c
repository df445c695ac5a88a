// The expected code units are worked out by hand from the Dalvik instruction formats.
#include "vm-register/encode.h"
#include "vm-register/encoded_value.h"

#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

static int set_up(void **state)
{
    *state = allocate(1, sizeof(Arena));
    return 0;
}

static int tear_down(void **state)
{
    arena_free(*state);
    free(*state);
    return 0;
}

// `count` nops, for a test to put its instructions among.
static Code nops(Arena *arena, uint32_t count)
{
    return (Code){.instructions = arena_allocate(arena, count, sizeof(Instruction)),
                  .count = count};
}

static void assert_units(const Code *code, uint32_t pc, const uint16_t *units, size_t count)
{
    assert_true(2 * (pc + count) <= code->size_bytes);
    for (size_t i = 0; i < count; i++)
        assert_int_equal(load_little_endian(code->bytes + 2 * (pc + i), 2), units[i]);
}

static void operands_fit_up_to_their_limits(void **state)
{
    (void)state;
    assert_true(register_constant_fits(DALVIK_const_4, 0xfffffff8));
    assert_false(register_constant_fits(DALVIK_const_4, 8));
    assert_true(register_constant_fits(DALVIK_const_high16, 0x80000000));
    assert_false(register_constant_fits(DALVIK_const_high16, 0x18000));
    assert_false(register_constant_fits(DALVIK_const_wide_32, 0x80000000));
    assert_true(register_fits(&(Instruction){.opcode = DALVIK_add_long_2addr, .a = 15, .b = 15}));
    assert_false(register_fits(&(Instruction){.opcode = DALVIK_add_int_2addr, .c = 16}));
    assert_false(register_fits(&(Instruction){.opcode = DALVIK_sub_int_2addr, .a = 1, .b = 2}));
    const uint16_t pair[] = {15, 16};
    assert_false(register_fits(
        &(Instruction){.opcode = DALVIK_invoke_static, .count = 2, .registers = pair}));
    assert_true(register_fits(
        &(Instruction){.opcode = DALVIK_invoke_static_range, .count = 2, .registers = pair}));
}

static void a_goto_is_as_short_as_will_reach(void **state)
{
    const struct {
        uint32_t target;
        uint16_t units[3];
    } cases[] = {
        {127, {0x7f28, 0, 0}},
        {128, {0x0029, 129, 0}},
        {32767, {0x002a, 32769, 0}},
        {0, {0x002a, 0, 0}}, // Only goto/32 may jump to itself.
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Code code = nops(*state, 32768);
        code.instructions[0] = (Instruction){.opcode = DALVIK_goto_16, .target = cases[i].target};
        register_encode(*state, &code);
        assert_units(&code, 0, cases[i].units, 3);
    }
}

static void a_far_test_jumps_over_a_goto(void **state)
{
    Code code = nops(*state, 40001);
    code.instructions[0] = (Instruction){.opcode = DALVIK_if_ltz, .a = 5, .target = 40000};
    code.handlers = &(Handler){.start = 0, .end = 1, .target = 40000};
    code.handler_count = 1;
    register_encode(*state, &code);
    assert_units(&code, 0, (const uint16_t[]){0x053b, 5, 0x002a, 40002, 0}, 5); // if-gez
    assert_int_equal(code.count, 40002);
    assert_int_equal(code.handlers->end, 2);
    assert_int_equal(code.handlers->target, 40001);
}

static void a_test_does_not_jump_to_itself(void **state)
{
    Code code = nops(*state, 2);
    code.instructions[0] = (Instruction){.opcode = DALVIK_if_nez, .target = 0};
    register_encode(*state, &code);
    assert_units(&code, 0, (const uint16_t[]){0x0038, 3, 0xfe28}, 3);
}

static void payloads_follow_the_code_at_even_addresses(void **state)
{
    Code code = nops(*state, 3);
    code.instructions[0] = (Instruction){.opcode = DALVIK_fill_array_data,
                                         .a = 1,
                                         .constant = 1,
                                         .count = 1,
                                         .data = (const uint8_t[]){9}};
    code.instructions[1] =
        (Instruction){.opcode = DALVIK_sparse_switch, .count = 1, .cases = &(SwitchCase){-1, 0}};
    code.instructions[2].opcode = DALVIK_return_void;
    register_encode(*state, &code);
    const uint16_t units[] = {0x0126, 8, 0, 0x002c, 11,     0, 0x000e, 0,      0x0300, 1,
                              1,      0, 9, 0,      0x0200, 1, 0xffff, 0xffff, 0xfffd, 0xffff};
    assert_int_equal(code.size_bytes, sizeof units);
    assert_units(&code, 0, units, COUNT_OF(units));
}

static void values_take_only_the_bytes_they_need(void **state)
{
    (void)state;
    const struct {
        EncodedType type;
        uint64_t bits;
        const char *bytes;
        size_t size;
    } cases[] = {
        {ENCODED_INT, 0xffffff80, "\x04\x80", 2},
        {ENCODED_INT, 0x80, "\x24\x80\x00", 3},
        {ENCODED_CHAR, 0x80, "\x03\x80", 2},
        {ENCODED_FLOAT, 0x80000000, "\x10\x80", 2},
        {ENCODED_DOUBLE, 0x3fe0000000000000, "\x31\xe0\x3f", 3},
        {ENCODED_BOOLEAN, 1, "\x3f", 1},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Text text = {0};
        text_add_encoded_value(&text, cases[i].type, cases[i].bits);
        assert_int_equal(text.length, cases[i].size);
        assert_memory_equal(text.bytes, cases[i].bytes, text.length);
        Reader reader = {"value", (const uint8_t *)cases[i].bytes, cases[i].size, 0, &(Error){0}};
        assert_int_equal(encoded_value_read(&reader).bits, cases[i].bits);
        text_free(&text);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(operands_fit_up_to_their_limits),
        cmocka_unit_test(a_goto_is_as_short_as_will_reach),
        cmocka_unit_test(a_far_test_jumps_over_a_goto),
        cmocka_unit_test(a_test_does_not_jump_to_itself),
        cmocka_unit_test(payloads_follow_the_code_at_even_addresses),
        cmocka_unit_test(values_take_only_the_bytes_they_need),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
