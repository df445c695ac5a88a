// What a spreadsheet, a web page and a terminal make of a table's cells.
#include "sim/report/table.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static void assert_written(Table *table, const char *expected)
{
    Text text = {0};
    table_end_row(table);
    text_add_table(&text, table);
    assert_string_equal(text_string(&text), expected);
    text_free(&text);
}

static void negative_number_stays_a_number(void **state)
{
    (void)state;
    Table table = {.style.format = REPORT_CSV};
    table_change(&table, -1600);
    table_change(&table, 1600);
    table_decimal(&table, -0.5);
    assert_written(&table, "-1600,1600,-0.5000\n");
}

// Quoting is as in RFC 4180.
static void text_is_no_formula(void **state)
{
    (void)state;
    Table table = {.style.format = REPORT_CSV};
    table_text(&table, "-1+1");
    table_text(&table, "=f(\"a\",2)");
    assert_written(&table, "'-1+1,\"'=f(\"\"a\"\",2)\"\n");
}

// CommonMark 4.4 and 5.2: indented code and list items.
static void prose_starts_no_list(void **state)
{
    (void)state;
    Text text = {0};
    ReportStyle style = {.format = REPORT_MARKDOWN};
    text_add_prose(&text, style, "1. Homework: ok");
    text_add_prose(&text, style, "    - x");
    assert_string_equal(text_string(&text), "1\\. Homework: ok\n\n\\- x\n\n");
    text_free(&text);
}

static void long_name_keeps_its_end(void **state)
{
    (void)state;
    Table table = {.style = {.format = REPORT_TEXT, .width = 20}};
    table_text(&table, "submissions/lovelace/Main.java");
    table_count(&table, 27);
    assert_written(&table, "..lace/Main.java  27\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(negative_number_stays_a_number),
        cmocka_unit_test(text_is_no_formula),
        cmocka_unit_test(prose_starts_no_list),
        cmocka_unit_test(long_name_keeps_its_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
