// The rows of a dex file. Its map lists the sections in order, so we follow that. The items of a
// fixed shape are here, and the rest in dex_items.c.
#include "sim/inspect/dex_items.h"

#include <sha1.h>
#include <string.h>

static void add_size_and_offset(DexRows *rows, const char *label)
{
    uint32_t size = read_number(rows->inspection, 4, label);
    uint32_t offset = read_number(rows->inspection, 4, label);
    text_printf(add_row(rows->inspection, label), offset == 0 ? "none" : "size %u, at 0x%x", size,
                offset);
}

static void add_header(DexRows *rows, uint32_t position)
{
    (void)position;
    Inspection *inspection = rows->inspection;
    const DexFile *file = rows->file;
    uint8_t digest[SHA1_DIGEST_LENGTH];
    dex_signature(file->bytes, file->size_bytes, digest);
    text_printf(add_bytes_row(inspection, 8, "magic"), "dex, version %03u", file->version);
    text_printf(add_bytes_row(inspection, 4, "checksum"), "Adler-32 of the rest: %s",
                dex_file_check_sum(file, &(Error){0}) ? "right" : "WRONG");
    text_printf(add_bytes_row(inspection, sizeof digest, "signature"), "SHA-1 of the rest: %s",
                memcmp(digest, file->bytes + DEX_SIGNATURE_AT, sizeof digest) == 0 ? "right"
                                                                                   : "different");
    add_number_row(inspection, 4, "file_size");
    add_number_row(inspection, 4, "header_size");
    text_add(add_bytes_row(inspection, 4, "endian_tag"),
             "0x12345678, so numbers are little-endian");
    add_size_and_offset(rows, "link");
    add_offset_row(rows, "map_off");
    for (DexTable table = DEX_STRINGS; table <= DEX_CLASSES; table++)
        add_size_and_offset(rows, dex_tables[table].name);
    add_size_and_offset(rows, "data");
}

// One row for an entry of a table: its own numbers, and then what they come to.
static void add_id(DexRows *rows, DexTable table, uint32_t index, const char *label,
                   const char *format, const uint8_t *sizes)
{
    uint32_t parts[3] = {0};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        parts[i] = read_number(rows->inspection, sizes[i], label);
    Text *meaning = add_row(rows->inspection, label);
    add_dex_entry(rows, meaning, table, index);
    text_printf(meaning, format, parts[0], parts[1], parts[2]);
}

static void add_string_id(DexRows *rows, uint32_t index)
{
    add_id(rows, DEX_STRINGS, index, "string", " = data at 0x%x", (const uint8_t[]){4, 0, 0});
}

static void add_type_id(DexRows *rows, uint32_t index)
{
    add_id(rows, DEX_TYPES, index, "type", " = string #%u", (const uint8_t[]){4, 0, 0});
}

static void add_proto_id(DexRows *rows, uint32_t index)
{
    add_id(rows, DEX_PROTOS, index, "proto", " = shorty #%u, result type #%u",
           (const uint8_t[]){4, 4, 0});
    rows->inspection->depth++;
    add_offset_row(rows, "parameters_off");
    rows->inspection->depth--;
}

static void add_field_id(DexRows *rows, uint32_t index)
{
    add_id(rows, DEX_FIELDS, index, "field", " = class #%u, type #%u, name #%u",
           (const uint8_t[]){2, 2, 4});
}

static void add_method_id(DexRows *rows, uint32_t index)
{
    add_id(rows, DEX_METHODS, index, "method", " = class #%u, proto #%u, name #%u",
           (const uint8_t[]){2, 2, 4});
}

static void add_call_site_id(DexRows *rows, uint32_t index)
{
    add_id(rows, DEX_CALL_SITES, index, "call_site", "= array at 0x%x", (const uint8_t[]){4, 0, 0});
}

static void add_method_handle(DexRows *rows, uint32_t index)
{
    add_id(rows, DEX_METHOD_HANDLES, index, "method_handle", "= kind %u, of field or method #%u",
           (const uint8_t[]){4, 4, 0});
}

static void add_class_def(DexRows *rows, uint32_t position)
{
    Inspection *inspection = rows->inspection;
    text_printf(open_heading(inspection, "class_def_item"), "%u", position);
    add_entry_row(rows, 4, DEX_TYPES, "class_idx");
    uint32_t access = read_number(inspection, 4, "access_flags");
    text_add_access_flags(add_row(inspection, "access_flags"), access, FLAGS_OF_CLASS);
    add_entry_row(rows, 4, DEX_TYPES, "superclass_idx");
    add_offset_row(rows, "interfaces_off");
    add_entry_row(rows, 4, DEX_STRINGS, "source_file_idx");
    add_offset_row(rows, "annotations_off");
    add_offset_row(rows, "class_data_off");
    add_offset_row(rows, "static_values_off");
    close_heading(inspection);
}

static void add_type_list(DexRows *rows, uint32_t position)
{
    (void)position;
    uint32_t count = add_number_row(rows->inspection, 4, "size");
    rows->inspection->depth++;
    for (uint32_t i = 0; i < count && inspection_goes_on(rows->inspection); i++)
        add_entry_row(rows, 2, DEX_TYPES, "type_idx");
    rows->inspection->depth--;
}

static void add_offset_list(DexRows *rows, uint32_t position)
{
    (void)position;
    uint32_t count = add_number_row(rows->inspection, 4, "size");
    rows->inspection->depth++;
    for (uint32_t i = 0; i < count && inspection_goes_on(rows->inspection); i++)
        add_offset_row(rows, "entry");
    rows->inspection->depth--;
}

static void add_annotations_directory(DexRows *rows, uint32_t position)
{
    Inspection *inspection = rows->inspection;
    text_printf(open_heading(inspection, "annotations_directory_item"), "%u", position);
    add_offset_row(rows, "class_annotations_off");
    uint64_t field_count = add_number_row(inspection, 4, "fields_size");
    uint64_t count = field_count + add_number_row(inspection, 4, "annotated_methods_size");
    count += add_number_row(inspection, 4, "annotated_parameters_size");
    for (uint64_t i = 0; i < count && inspection_goes_on(inspection); i++) {
        add_entry_row(rows, 4, i < field_count ? DEX_FIELDS : DEX_METHODS,
                      i < field_count ? "field_idx" : "method_idx");
        add_offset_row(rows, "annotations_off");
    }
    close_heading(inspection);
}

static void add_map_list(DexRows *rows, uint32_t position);

typedef struct {
    MapType type;
    const char *name, *purpose;
    void (*add_item)(DexRows *rows, uint32_t position);
} SectionKind;

static const SectionKind section_kinds[] = {
    {MAP_HEADER, "header", "where everything else is", add_header},
    {MAP_FIRST_TABLE + DEX_STRINGS, "string_ids", "every string of every class, once, in order",
     add_string_id},
    {MAP_FIRST_TABLE + DEX_TYPES, "type_ids", "every type that is named", add_type_id},
    {MAP_FIRST_TABLE + DEX_PROTOS, "proto_ids", "every list of parameter and result types",
     add_proto_id},
    {MAP_FIRST_TABLE + DEX_FIELDS, "field_ids", "every field that is declared or used",
     add_field_id},
    {MAP_FIRST_TABLE + DEX_METHODS, "method_ids", "every method that is declared or called",
     add_method_id},
    {MAP_FIRST_TABLE + DEX_CLASSES, "class_defs", "the classes, each after its supertypes",
     add_class_def},
    {MAP_FIRST_TABLE + DEX_CALL_SITES, "call_site_ids", "for invoke-custom", add_call_site_id},
    {MAP_FIRST_TABLE + DEX_METHOD_HANDLES, "method_handles", "for call sites", add_method_handle},
    {MAP_MAP_LIST, "map_list", "all the sections, in order", add_map_list},
    {MAP_TYPE_LIST, "type_lists", "parameters, and the interfaces of classes", add_type_list},
    {MAP_ANNOTATION_SET_REF_LIST, "annotation_set_ref_lists", "a set for each parameter",
     add_offset_list},
    {MAP_ANNOTATION_SET, "annotation_sets", "the annotations of one class or member",
     add_offset_list},
    {MAP_CLASS_DATA, "class_data", "fields and methods, in LEB128: seven bits a byte, lowest first",
     add_class_data},
    {MAP_CODE, "code", "instructions and try blocks", add_code_item},
    {MAP_STRING_DATA, "string_data", "a length in LEB128, modified UTF-8, and a NUL",
     add_string_data},
    {MAP_DEBUG_INFO, "debug_info", "small programs that give lines and variables", add_debug_info},
    {MAP_ANNOTATION, "annotations", "also nesting, generic types and throws clauses",
     add_annotation},
    {MAP_ENCODED_ARRAY, "encoded_arrays", "the first values of static fields", add_encoded_array},
    {MAP_ANNOTATIONS_DIRECTORY, "annotations_directories", "which set belongs to which member",
     add_annotations_directory},
};

// NULL for a type of section that we do not know.
static const SectionKind *read_map_item(Reader *reader, DexSection *section)
{
    uint32_t type = reader_u32_le(reader, "the map") & UINT16_MAX;
    section->count = reader_u32_le(reader, "the map");
    section->offset = reader_u32_le(reader, "the map");
    for (size_t i = 0; i < COUNT_OF(section_kinds); i++)
        if (section_kinds[i].type == type)
            return &section_kinds[i];
    return NULL;
}

static void add_map_list(DexRows *rows, uint32_t position)
{
    (void)position;
    uint32_t count = add_number_row(rows->inspection, 4, "size");
    for (uint32_t i = 0; i < count && inspection_goes_on(rows->inspection); i++) {
        DexSection section;
        const SectionKind *kind = read_map_item(rows->reader, &section);
        text_printf(add_row(rows->inspection, "map_item"), "%s: size %u, at 0x%x",
                    kind != NULL ? kind->name : "unknown", section.count, section.offset);
    }
}

static void skip_to(DexRows *rows, size_t offset)
{
    size_t here = rows->reader->offset;
    if (offset < here)
        reader_fail(rows->reader, "the map puts a section at 0x%zx, inside the one before", offset);
    else if (offset > here)
        add_bytes_row(rows->inspection, offset - here,
                      offset - here < 4 ? "padding" : "other bytes");
}

static void add_section(DexRows *rows, const SectionKind *kind, DexSection section)
{
    Inspection *inspection = rows->inspection;
    skip_to(rows, section.offset);
    inspection->depth = 0;
    text_add(open_heading(inspection, kind->name), kind->purpose);
    for (uint32_t i = 0; i < section.count && inspection_goes_on(inspection); i++) {
        if (dex_item_is_aligned(kind->type))
            skip_to(rows, align_up(rows->reader->offset, 4));
        kind->add_item(rows, i);
    }
}

// A code_item does not say whose it is. A class that cannot be read just leaves its code unnamed.
static void find_methods(DexRows *rows)
{
    for (uint32_t i = 0; i < rows->file->tables[DEX_CLASSES].count; i++) {
        Class *class = dex_file_read_class(rows->file, i, &(Error){0});
        for (uint32_t k = 0; class != NULL && k < class->method_count; k++) {
            class->methods[k].owner = class;
            map_put(&rows->methods, class->methods[k].body_offset, &class->methods[k]);
        }
    }
}

bool inspect_dex_file(Inspection *inspection)
{
    Reader *reader = &inspection->reader;
    DexRows rows = {
        inspection,
        dex_file_open(inspection->table, reader->path, reader->bytes, reader->size, reader->error),
        .reader = reader};
    if (rows.file == NULL)
        return false;
    find_methods(&rows);
    add_section(&rows, &section_kinds[0], (DexSection){1, 0});
    Reader map = dex_file_reader(rows.file, rows.file->map_offset, "the map", reader->error);
    uint32_t count = rows.file->map_offset == 0 ? 0 : reader_u32_le(&map, "the map");
    for (uint32_t i = 0; i < count && inspection_goes_on(inspection); i++) {
        DexSection section;
        const SectionKind *kind = read_map_item(&map, &section);
        if (kind != NULL && kind->type != MAP_HEADER)
            add_section(&rows, kind, section);
    }
    skip_to(&rows, reader->size);
    map_free(&rows.methods);
    return inspection_goes_on(inspection);
}
