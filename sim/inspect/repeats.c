#include "sim/inspect/repeats.h"

#include "runtime/classes/literal_text.h"
#include "sim/report/table.h"
#include "vm-stack/constant_pool.h"

#include <string.h>

enum { TOP_COUNT = 10, SHOWN_UNITS = 44 };

// The kinds of entry for which a dex file has one table.
static const struct {
    PoolTag tag;
    uint32_t size_bytes; // For Utf8, without the text.
} kinds[] = {{POOL_UTF8, 3},  {POOL_CLASS, 3},  {POOL_STRING, 3},          {POOL_NAME_AND_TYPE, 5},
             {POOL_FIELD, 5}, {POOL_METHOD, 5}, {POOL_INTERFACE_METHOD, 5}};

typedef struct {
    const void *value; // A Symbol for Utf8, and otherwise a Link.
    uint64_t copies, size_bytes;
} Entry;

typedef struct {
    Arena arena;
    Map by_value;
    VECTOR(Entry *) entries;
} Census;

typedef struct {
    uint64_t stored, different, bytes, repeated_bytes;
} Totals;

static const void *value_of(ClassTable *table, const ClassFile *file, uint32_t index)
{
    Error ignored = {0}; // The pool has been checked.
    Reader from = class_file_reader(file, 0, &ignored);
    Symbol name, descriptor;
    if (pool_tag(file, index) == POOL_UTF8)
        return pool_utf8(file, &from, index);
    if (pool_tag(file, index) != POOL_NAME_AND_TYPE)
        return pool_entry_link(file, index);
    return pool_name_and_type(file, &from, index, &name, &descriptor)
               ? link_intern(&table->symbols, LINK_FIELD, NULL, name, descriptor)
               : NULL;
}

static void count_entries(Census *census, ClassTable *table, const ClassFile *file, size_t kind)
{
    for (uint32_t index = 1; index < file->pool_count; index++) {
        const void *value =
            pool_tag(file, index) == kinds[kind].tag ? value_of(table, file, index) : NULL;
        if (value == NULL)
            continue;
        Entry *entry = map_get(&census->by_value, (uintptr_t)value);
        if (entry == NULL) {
            entry = arena_allocate(&census->arena, 1, sizeof *entry);
            *entry = (Entry){value, 0,
                             kinds[kind].size_bytes +
                                 (kinds[kind].tag == POOL_UTF8 ? strlen(value) : 0)};
            map_put(&census->by_value, (uintptr_t)value, entry);
            VECTOR_PUSH(&census->entries, entry);
        }
        entry->copies++;
    }
}

static uint64_t repeated_bytes(const Entry *entry)
{
    return (entry->copies - 1) * entry->size_bytes;
}

static void add_to_totals(Totals *totals, const Census *census)
{
    VECTOR_FOR_EACH (entry, &census->entries) {
        totals->stored += (*entry)->copies;
        totals->different++;
        totals->bytes += (*entry)->copies * (*entry)->size_bytes;
        totals->repeated_bytes += repeated_bytes(*entry);
    }
}

static void add_totals_row(Table *table, const char *name, Totals totals)
{
    table_text(table, "%s", name);
    table_count(table, totals.stored);
    table_count(table, totals.different);
    table_count(table, totals.bytes);
    table_count(table, totals.repeated_bytes);
    table_end_row(table);
}

static int compare_waste(const void *left, const void *right)
{
    const Entry *a = *(Entry *const *)left, *b = *(Entry *const *)right;
    if (repeated_bytes(a) != repeated_bytes(b))
        return repeated_bytes(a) > repeated_bytes(b) ? -1 : 1;
    return strcmp(a->value, b->value);
}

static void fill_top_texts(Table *table, Census *texts)
{
    static const char *const headings[] = {"most repeated text", "copies", "bytes in repeats"};
    table_texts(table, headings, COUNT_OF(headings));
    table_end_row(table);
    if (texts->entries.count > 0)
        qsort((void *)texts->entries.items, texts->entries.count, sizeof(Entry *), compare_waste);
    for (size_t i = 0;
         i < texts->entries.count && i < TOP_COUNT && texts->entries.items[i]->copies > 1; i++) {
        const Entry *entry = texts->entries.items[i];
        Text quoted = {0};
        text_add_quoted_symbol(&quoted, entry->value, SHOWN_UNITS);
        table_text(table, "%s", text_string(&quoted));
        table_count(table, entry->copies);
        table_count(table, repeated_bytes(entry));
        table_end_row(table);
        text_free(&quoted);
    }
}

void text_add_repeats(Text *text, ClassTable *table, const Class *const *classes, size_t count)
{
    Table by_kind = {.style = report_style(REPORT_TEXT)}, top = by_kind;
    static const char *const headings[] = {"constant pool entries", "stored", "different", "bytes",
                                           "bytes in repeats"};
    table_texts(&by_kind, headings, COUNT_OF(headings));
    table_end_row(&by_kind);
    Totals all = {0};
    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++) {
        Census census = {0};
        for (size_t i = 0; i < count; i++)
            count_entries(&census, table, class_file_of(classes[i]), kind);
        Totals totals = {0};
        add_to_totals(&totals, &census);
        add_to_totals(&all, &census);
        add_totals_row(&by_kind, pool_tag_name(kinds[kind].tag), totals);
        if (kinds[kind].tag == POOL_UTF8)
            fill_top_texts(&top, &census);
        arena_free(&census.arena);
        map_free(&census.by_value);
        VECTOR_FREE(&census.entries);
    }
    add_totals_row(&by_kind, "all of these", all);
    text_add_table(text, &by_kind);
    text_add_char(text, '\n');
    text_add_table(text, &top);
}
