#include "sim/inspect/inspection_text.h"

#include "runtime/base/safe_text.h"
#include "sim/report/table.h"

enum { LINE_BYTES = 8 };

void text_add_parts(Text *text, const Inspection *inspection)
{
    Table table = {.style = report_style(REPORT_TEXT)};
    table_text(&table, "part");
    table_text(&table, "bytes");
    table_text(&table, "%%");
    table_end_row(&table);
    VECTOR_FOR_EACH (row, &inspection->rows) {
        if (row->depth > 0)
            continue;
        uint32_t size_bytes = part_size_bytes(inspection, row);
        table_text(&table, "%s", row->label);
        table_count(&table, size_bytes);
        table_decimal(&table, 100.0 * size_bytes / (double)inspection->reader.size);
        table_end_row(&table);
    }
    table_text(&table, "the whole file");
    table_count(&table, inspection->reader.size);
    table_decimal(&table, 100);
    table_end_row(&table);
    text_add_table(text, &table);
}

static void add_hex(Text *text, const uint8_t *bytes, uint32_t offset, uint32_t count)
{
    static const char digits[] = "0123456789abcdef";
    text_printf(text, "%06x ", offset);
    for (uint32_t i = offset; i < offset + count; i++)
        text_add_bytes(text, (const char[]){' ', digits[bytes[i] >> 4], digits[bytes[i] & 0xf]}, 3);
}

static void end_line(Text *text)
{
    text_trim_spaces(text);
    text_add_char(text, '\n');
}

void text_add_inspected_row(Text *text, const Inspection *inspection, const InspectedRow *row)
{
    const uint8_t *bytes = inspection->reader.bytes;
    uint32_t count = (uint32_t)min_u64(row->size_bytes, LINE_BYTES);
    const char *meaning = row_meaning(inspection, row);
    if (row->depth == 0) {
        text_printf(text, "\n== %s", row->label);
    } else {
        add_hex(text, bytes, row->offset, count);
        text_printf(text, "%*s%s", (int)(3 * (LINE_BYTES - count) + 2 * row->depth), "",
                    row->label);
    }
    if (*row->label != '\0' && *meaning != '\0')
        text_add(text, ": ");
    text_add_safe(text, meaning);
    end_line(text);
    for (uint32_t done = count; done < row->size_bytes; done += LINE_BYTES) {
        add_hex(text, bytes, row->offset + done,
                (uint32_t)min_u64(row->size_bytes - done, LINE_BYTES));
        end_line(text);
    }
}
