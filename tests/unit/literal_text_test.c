#include "runtime/classes/literal_text.h"

#include <setjmp.h>

#include <cmocka.h>

// The spellings are those of Java's own string conversion (JDK 21).
static void numbers_are_spelled_as_in_java(void **state)
{
    (void)state;
    const struct {
        char letter;
        uint64_t bits;
        const char *expected;
    } cases[] = {
        {'I', 0xffffffff, "-1"},
        {'J', 0x8000000000000000, "-9223372036854775808"},
        {'B', 0x80, "-128"},
        {'Z', 1, "true"},
        {'C', '\'', "'\\''"},
        {'C', 0xd800, "'\\ud800'"},
        {'F', 0x3dcccccd, "0.1"},
        {'F', 0x80000000, "-0.0"},
        {'F', 0x00000001, "1.4E-45"},
        {'F', 0x7f7fffff, "3.4028235E38"},
        {'F', 0xffc00000, "NaN"},
        {'D', 0x0000000000000001, "4.9E-324"},
        {'D', 0x3f50624dd2f1a9fc, "0.001"},
        {'D', 0x3f1a36e2eb1c432d, "1.0E-4"},
        {'D', 0x3fd3333333333334, "0.30000000000000004"},
        {'D', 0x4059000000000000, "100.0"},
        {'D', 0x416312cfe0000000, "9999999.0"},
        {'D', 0x416312d000000000, "1.0E7"},
        {'D', 0xfff0000000000000, "-Infinity"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Text text = {0};
        text_add_primitive(&text, cases[i].letter, cases[i].bits);
        assert_string_equal(text_string(&text), cases[i].expected);
        text_free(&text);
    }
}

static void strings_are_escaped_and_cut_short(void **state)
{
    (void)state;
    Text text = {0};
    // In modified UTF-8: NUL, and then U+1F600 as two surrogates.
    text_add_quoted_symbol(&text, "\"\n\033\xc0\x80\xed\xa0\xbd\xed\xb8\x80", 100);
    assert_string_equal(text_string(&text), "\"\\\"\\n\\u001b\\u0000\xf0\x9f\x98\x80\"");
    text_clear(&text);
    text_add_quoted_symbol(&text, "abcdef", 3);
    assert_string_equal(text_string(&text), "\"abc...\"");
    text_free(&text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_are_spelled_as_in_java),
        cmocka_unit_test(strings_are_escaped_and_cut_short),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
