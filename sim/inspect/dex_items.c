#include "sim/inspect/dex_items.h"

#include "runtime/classes/literal_text.h"
#include "runtime/code/operand_text.h"
#include "vm-register/debug_info.h"
#include "vm-register/decode.h"
#include "vm-register/encoded_value.h"
#include "vm-register/listing.h"
#include "vm-register/opcodes.h"

#include <string.h>

enum { NAMED_STRING_UNITS = 60, MAX_VALUE_DEPTH = 32 };

void add_dex_entry(DexRows *rows, Text *text, DexTable table, uint32_t index)
{
    if (index == NO_INDEX) {
        text_add(text, "none");
        return;
    }
    text_printf(text, "#%u ", index);
    if (table == DEX_FIELDS || table == DEX_METHODS) {
        const Link *link = dex_link(rows->file, rows->reader, table, index);
        if (link != NULL)
            text_add_link(text, link, NAME_QUALIFIED);
    } else if (table == DEX_STRINGS) {
        Symbol string = dex_string(rows->file, rows->reader, index);
        if (string != NULL)
            text_add_quoted_symbol(text, string, NAMED_STRING_UNITS);
    } else if (table == DEX_TYPES || table == DEX_PROTOS) {
        Symbol descriptor = table == DEX_TYPES ? dex_type(rows->file, rows->reader, index)
                                               : dex_proto(rows->file, rows->reader, index);
        if (descriptor != NULL)
            text_add(text, descriptor);
    }
}

uint32_t add_entry_row(DexRows *rows, uint32_t size_bytes, DexTable table, const char *label)
{
    uint32_t index = read_number(rows->inspection, size_bytes, label);
    add_dex_entry(rows, add_row(rows->inspection, label), table, index);
    return index;
}

static void add_offset(Text *text, uint32_t offset)
{
    text_printf(text, offset == 0 ? "none" : "at 0x%x", offset);
}

uint32_t add_offset_row(DexRows *rows, const char *label)
{
    uint32_t offset = read_number(rows->inspection, 4, label);
    add_offset(add_row(rows->inspection, label), offset);
    return offset;
}

// Shows the sum behind the last row, when that is an unsigned LEB128 of several bytes.
static void explain_leb128(DexRows *rows, size_t start)
{
    Text *meaning = &rows->inspection->meanings;
    size_t count = rows->reader->offset - start;
    if (count < 2)
        return;
    text_printf(meaning, " (LEB128: %u", rows->reader->bytes[start] & 0x7f);
    for (size_t i = 1; i < count; i++)
        text_printf(meaning, " + %u*%u", rows->reader->bytes[start + i] & 0x7f, 1U << 7 * i);
    text_add_char(meaning, ')');
}

static uint32_t add_uleb128_row(DexRows *rows, const char *label)
{
    size_t start = rows->reader->offset;
    uint32_t value = reader_uleb128(rows->reader, label);
    text_printf(add_row(rows->inspection, label), "%u", value);
    explain_leb128(rows, start);
    return value;
}

static void add_uleb128_entry_row(DexRows *rows, DexTable table, const char *label)
{
    uint32_t index = reader_uleb128(rows->reader, label);
    add_dex_entry(rows, add_row(rows->inspection, label), table, index);
}

void add_string_data(DexRows *rows, uint32_t position)
{
    (void)position;
    Reader *reader = rows->reader;
    uint32_t unit_count = reader_uleb128(reader, "utf16_size");
    const char *string = (const char *)reader->bytes + reader->offset;
    size_t length = strnlen(string, reader->size - reader->offset);
    if (!symbol_is_well_formed((const uint8_t *)string, length))
        reader_fail(reader, "a string is not modified UTF-8");
    Text *meaning = add_bytes_row(rows->inspection, length + 1, "string");
    text_printf(meaning, "length %u, ", unit_count);
    if (inspection_goes_on(rows->inspection))
        text_add_quoted_symbol(meaning, string, SIZE_MAX);
}

static void add_members(DexRows *rows, DexTable table, uint32_t count)
{
    Inspection *inspection = rows->inspection;
    for (uint32_t i = 0, index = 0; i < count && inspection_goes_on(inspection); i++) {
        index += add_uleb128_row(rows, table == DEX_FIELDS ? "field_idx_diff" : "method_idx_diff");
        text_add(&inspection->meanings, ", so ");
        add_dex_entry(rows, &inspection->meanings, table, index);
        inspection->depth++;
        uint32_t access = reader_uleb128(rows->reader, "access_flags");
        text_add_access_flags(add_row(inspection, "access_flags"), access,
                              table == DEX_FIELDS ? FLAGS_OF_FIELD : FLAGS_OF_METHOD);
        if (table == DEX_METHODS) {
            size_t start = rows->reader->offset;
            uint32_t offset = reader_uleb128(rows->reader, "code_off");
            add_offset(add_row(inspection, "code_off"), offset);
            explain_leb128(rows, start);
        }
        inspection->depth--;
    }
}

void add_class_data(DexRows *rows, uint32_t position)
{
    static const char *const labels[] = {"static_fields_size", "instance_fields_size",
                                         "direct_methods_size", "virtual_methods_size"};
    uint32_t counts[COUNT_OF(labels)];
    text_printf(open_heading(rows->inspection, "class_data_item"), "%u", position);
    for (size_t i = 0; i < COUNT_OF(labels); i++)
        counts[i] = add_uleb128_row(rows, labels[i]);
    for (size_t i = 0; i < COUNT_OF(labels); i++)
        add_members(rows, i < 2 ? DEX_FIELDS : DEX_METHODS, counts[i]);
    close_heading(rows->inspection);
}

static const char *payload_purpose(const uint8_t *payload)
{
    switch (load_little_endian(payload, 2)) {
    case PAYLOAD_ARRAY: return "the elements for a fill-array-data";
    case PAYLOAD_PACKED_SWITCH: return "the first key and the offsets for a packed-switch";
    default: return "the keys and the offsets for a sparse-switch";
    }
}

// What lies between instructions, or after them, is a payload or the nop that aligns one.
static uint32_t add_payload(DexRows *rows, const Code *code, uint32_t pc)
{
    const uint8_t *bytes = code->bytes + 2 * (size_t)pc;
    uint32_t units = (uint32_t)register_payload_units(bytes, code->size_bytes - 2 * (size_t)pc);
    const char *what = units == 0 ? "nop, to align what follows" : payload_purpose(bytes);
    units = (uint32_t)max_u64(units, 1);
    text_printf(add_bytes_row(rows->inspection, 2 * (size_t)units, ""), "%04x: (%s)", pc, what);
    return units;
}

static void add_instructions(DexRows *rows, const Method *method, uint32_t size_units)
{
    Inspection *inspection = rows->inspection;
    Error fault = {0};
    const Code *code = method == NULL ? NULL : register_decode(inspection->table, method, &fault);
    if (code == NULL) {
        text_add(add_bytes_row(inspection, 2 * (size_t)size_units, "insns"), fault.message);
        return;
    }
    const Instruction *next = code->instructions, *end = next + code->count;
    for (uint32_t pc = 0; pc < size_units && inspection_goes_on(inspection);) {
        if (next == end || next->pc != pc) {
            pc += add_payload(rows, code, pc);
            continue;
        }
        Text *meaning = add_bytes_row(inspection, next->size, "");
        text_printf(meaning, "%04x: %s ", pc, register_mnemonic(next));
        register_list_operands(meaning, code, next, NAME_QUALIFIED);
        pc += next->size / 2;
        next++;
    }
}

static void add_address_row(DexRows *rows, const char *label)
{
    uint32_t pc = reader_uleb128(rows->reader, label);
    text_printf(add_row(rows->inspection, label), "pc %04x", pc);
}

static void add_catch_list(DexRows *rows, size_t lists_start)
{
    Inspection *inspection = rows->inspection;
    size_t offset = rows->reader->offset - lists_start;
    int64_t size = reader_sleb128(rows->reader, "size");
    text_printf(add_row(inspection, "handlers"), "at +%zu, size %d%s", offset, (int)size,
                size > 0 ? "" : " (not above 0, so a catch-all follows)");
    for (int64_t i = 0; i < (size < 0 ? -size : size) && inspection_goes_on(inspection); i++) {
        add_uleb128_entry_row(rows, DEX_TYPES, "type_idx");
        add_address_row(rows, "addr");
    }
    if (size <= 0)
        add_address_row(rows, "catch_all_addr");
}

static void add_tries(DexRows *rows, uint32_t count)
{
    Inspection *inspection = rows->inspection;
    if (rows->reader->offset % 4 != 0)
        add_bytes_row(inspection, 2, "padding");
    for (uint32_t i = 0; i < count && inspection_goes_on(inspection); i++) {
        uint32_t start = read_number(inspection, 4, "start_addr");
        uint32_t units = read_number(inspection, 2, "insn_count");
        uint32_t list = read_number(inspection, 2, "handler_off");
        text_printf(add_row(inspection, "try_item"), "from pc %04x up to %04x, handlers at +%u",
                    start, start + units, list);
    }
    size_t lists_start = rows->reader->offset;
    uint32_t list_count = add_uleb128_row(rows, "handlers_size");
    for (uint32_t i = 0; i < list_count && inspection_goes_on(inspection); i++)
        add_catch_list(rows, lists_start);
}

void add_code_item(DexRows *rows, uint32_t position)
{
    (void)position;
    Inspection *inspection = rows->inspection;
    const Method *method = map_get(&rows->methods, rows->reader->offset);
    Text *title = open_heading(inspection, "code_item");
    if (method != NULL)
        text_add_link(
            title, &(Link){LINK_METHOD, 0, method->owner->name, method->name, method->descriptor},
            NAME_QUALIFIED);
    add_number_row(inspection, 2, "registers_size");
    add_number_row(inspection, 2, "ins_size");
    add_number_row(inspection, 2, "outs_size");
    uint32_t try_count = add_number_row(inspection, 2, "tries_size");
    add_offset_row(rows, "debug_info_off");
    uint32_t size_units = add_number_row(inspection, 4, "insns_size");
    text_add(&inspection->meanings, " (in 16-bit units)");
    add_instructions(rows, method, size_units);
    if (try_count > 0)
        add_tries(rows, try_count);
    close_heading(inspection);
}

static void add_debug_step(DexRows *rows, const DebugStep *step, uint32_t pc, uint32_t line)
{
    static const char *const names[] = {
        "END_SEQUENCE",         "ADVANCE_PC", "ADVANCE_LINE",  "START_LOCAL",
        "START_LOCAL_EXTENDED", "END_LOCAL",  "RESTART_LOCAL", "SET_PROLOGUE_END",
        "SET_EPILOGUE_BEGIN",   "SET_FILE",   "special",
    };
    Text *meaning = add_row(rows->inspection, names[min_u64(step->opcode, DBG_FIRST_SPECIAL)]);
    if (step->opcode >= DBG_FIRST_SPECIAL)
        text_printf(meaning, "pc +%u, line %+d: line %u starts at pc %04x", step->pc_step,
                    step->line_step, line, pc);
    else if (step->opcode == DBG_ADVANCE_PC)
        text_printf(meaning, "+%u", step->pc_step);
    else if (step->opcode == DBG_ADVANCE_LINE)
        text_printf(meaning, "%+d", step->line_step);
    else if (step->opcode >= DBG_START_LOCAL && step->opcode <= DBG_RESTART_LOCAL)
        text_printf(meaning, "at pc %04x, v%u ", pc, step->slot);
    if (step->name != NULL)
        text_printf(meaning, "is %s %s", step->name,
                    step->descriptor != NULL ? step->descriptor : "");
}

void add_debug_info(DexRows *rows, uint32_t position)
{
    Inspection *inspection = rows->inspection;
    text_printf(open_heading(inspection, "debug_info_item"), "%u", position);
    uint32_t pc = 0, line = add_uleb128_row(rows, "line_start");
    uint32_t count = add_uleb128_row(rows, "parameters_size");
    for (uint32_t i = 0; i < count && inspection_goes_on(inspection); i++) {
        Symbol name = dex_read_debug_name(rows->file, rows->reader);
        text_add(add_row(inspection, "parameter_name"), name != NULL ? name : "none");
    }
    DebugStep step;
    do {
        step = dex_read_debug_step(rows->file, rows->reader);
        pc += step.pc_step;
        line += (uint32_t)step.line_step;
        add_debug_step(rows, &step, pc, line);
    } while (step.opcode != DBG_END_SEQUENCE);
    close_heading(inspection);
}

static void add_values(DexRows *rows, uint32_t count, bool are_named);

static void add_value(DexRows *rows)
{
    static const DexTable tables[] = {
        [ENCODED_METHOD_TYPE] = DEX_PROTOS, [ENCODED_METHOD_HANDLE] = DEX_METHOD_HANDLES,
        [ENCODED_STRING] = DEX_STRINGS,     [ENCODED_TYPE] = DEX_TYPES,
        [ENCODED_FIELD] = DEX_FIELDS,       [ENCODED_METHOD] = DEX_METHODS,
        [ENCODED_ENUM] = DEX_FIELDS,
    };
    EncodedValue value = encoded_value_read(rows->reader);
    Text *meaning = add_row(rows->inspection, encoded_type_name(value.type));
    if (encoded_type_letter(value.type) != 0) {
        text_add_primitive(meaning, encoded_type_letter(value.type), value.bits);
    } else if (value.type < ENCODED_ARRAY) {
        add_dex_entry(rows, meaning, tables[value.type], (uint32_t)value.bits);
    } else if (value.type != ENCODED_NULL) {
        text_printf(meaning, "of size %u ", (uint32_t)value.bits);
        if (value.type == ENCODED_ANNOTATION)
            add_dex_entry(rows, meaning, DEX_TYPES, value.annotation_type);
        add_values(rows, (uint32_t)value.bits, value.type == ENCODED_ANNOTATION);
    }
}

static void add_values(DexRows *rows, uint32_t count, bool are_named)
{
    if (rows->inspection->depth++ > MAX_VALUE_DEPTH)
        reader_fail(rows->reader, "values are nested too deep to show");
    for (uint32_t i = 0; i < count && inspection_goes_on(rows->inspection); i++) {
        if (are_named)
            add_uleb128_entry_row(rows, DEX_STRINGS, "name_idx");
        add_value(rows);
    }
    rows->inspection->depth--;
}

void add_annotation(DexRows *rows, uint32_t position)
{
    static const char *const visibilities[] = {" (build)", " (runtime)", " (system)", ""};
    text_printf(open_heading(rows->inspection, "annotation_item"), "%u", position);
    uint32_t visibility = add_number_row(rows->inspection, 1, "visibility");
    text_add(&rows->inspection->meanings, visibilities[min_u64(visibility, VISIBILITY_SYSTEM + 1)]);
    add_uleb128_entry_row(rows, DEX_TYPES, "type_idx");
    add_values(rows, add_uleb128_row(rows, "size"), true);
    close_heading(rows->inspection);
}

void add_encoded_array(DexRows *rows, uint32_t position)
{
    text_printf(open_heading(rows->inspection, "encoded_array_item"), "%u", position);
    add_values(rows, add_uleb128_row(rows, "size"), false);
    close_heading(rows->inspection);
}
