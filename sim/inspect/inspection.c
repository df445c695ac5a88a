#include "sim/inspect/inspection.h"

// One long name can be the meaning of any number of rows.
enum { MAX_ROWS = 8 << 20, MAX_MEANING_BYTES = 256 << 20 };

void inspection_free(Inspection *inspection)
{
    VECTOR_FREE(&inspection->rows);
    text_free(&inspection->meanings);
}

static uint32_t end_of_rows(const Inspection *inspection)
{
    if (inspection->rows.count == 0)
        return 0;
    const InspectedRow *last = &inspection->rows.items[inspection->rows.count - 1];
    return last->offset + last->size_bytes;
}

uint32_t part_size_bytes(const Inspection *inspection, const InspectedRow *heading)
{
    const InspectedRow *last = heading;
    while (last + 1 < inspection->rows.items + inspection->rows.count && last[1].depth > 0)
        last++;
    return last->offset + last->size_bytes - heading->offset;
}

bool inspection_has_room(Inspection *inspection, size_t more_bytes)
{
    if (inspection->rows.count >= MAX_ROWS ||
        inspection->meanings.length + more_bytes > MAX_MEANING_BYTES)
        reader_fail(&inspection->reader, "too much to show: the limit is %d rows and %d MB of text",
                    MAX_ROWS, MAX_MEANING_BYTES >> 20);
    return inspection_goes_on(inspection);
}

Text *add_row(Inspection *inspection, const char *label)
{
    Text *meanings = &inspection->meanings;
    text_add_char(meanings, '\0');
    uint32_t start = end_of_rows(inspection);
    if (inspection_has_room(inspection, 0))
        VECTOR_PUSH(&inspection->rows,
                    (InspectedRow){start, (uint32_t)inspection->reader.offset - start,
                                   inspection->depth, (uint32_t)meanings->length, label});
    return meanings;
}

Text *add_bytes_row(Inspection *inspection, size_t count, const char *label)
{
    reader_take(&inspection->reader, count, label);
    return add_row(inspection, label);
}

Text *open_heading(Inspection *inspection, const char *label)
{
    Text *meaning = add_row(inspection, label);
    inspection->depth++;
    return meaning;
}

void close_heading(Inspection *inspection)
{
    inspection->depth--;
}

uint32_t read_number(Inspection *inspection, uint32_t size_bytes, const char *label)
{
    const uint8_t *bytes = reader_take(&inspection->reader, size_bytes, label);
    uint32_t value = 0;
    for (uint32_t i = 0; bytes != NULL && i < size_bytes; i++)
        value = value << 8 | bytes[inspection->is_big_endian ? i : size_bytes - 1 - i];
    return value;
}

uint32_t add_number_row(Inspection *inspection, uint32_t size_bytes, const char *label)
{
    uint32_t value = read_number(inspection, size_bytes, label);
    text_printf(add_row(inspection, label), "%u", value);
    return value;
}

void text_add_access_flags(Text *text, uint32_t access, FlagKind kind)
{
    // By bit, then by FlagKind. One name serves all three.
    static const char *const names[][3] = {
        {"public"},
        {"private"},
        {"protected"},
        {"static"},
        {"final"},
        {"super", "?", "synchronized"},
        {"?", "volatile", "bridge"},
        {"?", "transient", "varargs"},
        {"native"},
        {"interface"},
        {"abstract"},
        {"strict"},
        {"synthetic"},
        {"annotation"},
        {"enum"},
        {"mandated"},
        {"constructor"},
        {"declared-synchronized"},
    };
    text_printf(text, "0x%04x", access);
    for (uint32_t bit = 0; bit < COUNT_OF(names); bit++)
        if ((access >> bit & 1) != 0)
            text_printf(text, " %s", names[bit][names[bit][1] == NULL ? 0 : kind]);
}
