// The rows of a class file (JVMS 4). The file has passed its reader before any row is made.
#include "sim/inspect/inspection.h"

#include "vm-stack/decode.h"
#include "vm-stack/listing.h"

#include <string.h>

enum { JAVA_VERSION_BIAS = 44, FIRST_NUMBERED_JAVA = 5, MAX_ATTRIBUTE_DEPTH = 8 };

typedef struct {
    Inspection *inspection;
    const ClassFile *file;
    Method *method; // Whose attributes these are, or NULL.
} ClassRows;

static void add_attributes(ClassRows *rows);

static void add_constant(const ClassRows *rows, Text *text, uint32_t index)
{
    if (index == 0) {
        text_add(text, "none");
        return;
    }
    text_printf(text, "#%u ", index);
    stack_list_pool_entry(text, rows->file, index, NAME_QUALIFIED);
}

static void add_constant_row(ClassRows *rows, const char *label)
{
    uint32_t index = read_number(rows->inspection, 2, label);
    add_constant(rows, add_row(rows->inspection, label), index);
}

static void add_flags_row(ClassRows *rows, FlagKind kind)
{
    uint32_t access = read_number(rows->inspection, 2, "access_flags");
    text_add_access_flags(add_row(rows->inspection, "access_flags"), access, kind);
}

static void add_header(ClassRows *rows)
{
    Inspection *inspection = rows->inspection;
    open_heading(inspection, "header");
    text_add(add_bytes_row(inspection, 4, "magic"), "a class file; its numbers are big-endian");
    add_number_row(inspection, 2, "minor_version");
    uint32_t java = add_number_row(inspection, 2, "major_version") - JAVA_VERSION_BIAS;
    text_printf(&inspection->meanings, java < FIRST_NUMBERED_JAVA ? " (Java 1.%u)" : " (Java %u)",
                java);
    close_heading(inspection);
}

static void add_pool_entry(ClassRows *rows, uint32_t index)
{
    Inspection *inspection = rows->inspection;
    PoolTag tag = read_number(inspection, 1, "tag");
    Text parts = {0};
    if (tag == POOL_UTF8 || pool_number_letter(tag) != 0) {
        size_t size = tag == POOL_UTF8 ? read_number(inspection, 2, "length")
                                       : letter_size_bytes(pool_number_letter(tag));
        reader_take(&inspection->reader, size, "a constant");
    } else {
        bool is_dynamic = tag == POOL_DYNAMIC || tag == POOL_INVOKE_DYNAMIC;
        if (tag == POOL_METHOD_HANDLE)
            text_printf(&parts, "kind %u, ", read_number(inspection, 1, "reference_kind"));
        if (is_dynamic || (tag >= POOL_FIELD && tag <= POOL_NAME_AND_TYPE))
            text_printf(&parts, is_dynamic ? "bootstrap %u, " : "#%u, ",
                        read_number(inspection, 2, "an index"));
        text_printf(&parts, "#%u: ", read_number(inspection, 2, "an index"));
    }
    Text *meaning = add_row(inspection, pool_tag_name(tag));
    text_printf(meaning, "#%u = %s", index, text_string(&parts));
    stack_list_pool_entry(meaning, rows->file, index, NAME_QUALIFIED);
    text_free(&parts);
}

static void add_pool(ClassRows *rows)
{
    text_add(open_heading(rows->inspection, "constant_pool"),
             "every name and constant that this one class uses");
    uint32_t count = add_number_row(rows->inspection, 2, "constant_pool_count");
    text_add(&rows->inspection->meanings, " (entries are numbered from 1)");
    for (uint32_t index = 1; index < count && inspection_goes_on(rows->inspection); index++)
        if (pool_tag(rows->file, index) != POOL_NONE)
            add_pool_entry(rows, index);
    close_heading(rows->inspection);
}

// A row of 16-bit numbers. `layout` is its meaning, where % is a plain number, # a constant and
// ! a class's flags.
static void add_record_row(ClassRows *rows, const char *label, const char *layout)
{
    Text meaning = {0};
    for (const char *at = layout; *at != '\0'; at++) {
        if (*at == '%')
            text_printf(&meaning, "%u", read_number(rows->inspection, 2, label));
        else if (*at == '#')
            add_constant(rows, &meaning, read_number(rows->inspection, 2, label));
        else if (*at == '!')
            text_add_access_flags(&meaning, read_number(rows->inspection, 2, label),
                                  FLAGS_OF_CLASS);
        else
            text_add_char(&meaning, *at);
    }
    text_add(add_row(rows->inspection, label), text_string(&meaning));
    text_free(&meaning);
}

static void add_table(ClassRows *rows, const char *count_label, const char *label,
                      const char *layout)
{
    uint32_t count = add_number_row(rows->inspection, 2, count_label);
    for (uint32_t i = 0; i < count && inspection_goes_on(rows->inspection); i++)
        add_record_row(rows, label, layout);
}

static void add_instructions(ClassRows *rows, uint32_t size_bytes)
{
    Error fault = {0};
    const Code *code = stack_decode(rows->inspection->table, rows->method, &fault);
    if (code == NULL)
        text_add(add_bytes_row(rows->inspection, size_bytes, "code"), fault.message);
    for (uint32_t i = 0;
         code != NULL && i < code->listed_count && inspection_goes_on(rows->inspection); i++) {
        const Instruction *instruction = &code->instructions[i];
        Text *meaning = add_bytes_row(rows->inspection, instruction->size, "");
        text_printf(meaning, "%3u: %s ", instruction->pc, stack_mnemonic(instruction));
        stack_list_operands(meaning, code, instruction, NAME_QUALIFIED);
    }
}

static void add_code(ClassRows *rows)
{
    add_number_row(rows->inspection, 2, "max_stack");
    add_number_row(rows->inspection, 2, "max_locals");
    add_instructions(rows, add_number_row(rows->inspection, 4, "code_length"));
    add_table(rows, "exception_table_length", "handler", "from pc % up to %, go to %; class #");
    add_attributes(&(ClassRows){rows->inspection, rows->file, NULL});
}

static void add_bootstrap_methods(ClassRows *rows)
{
    uint32_t count = add_number_row(rows->inspection, 2, "num_bootstrap_methods");
    for (uint32_t i = 0; i < count && inspection_goes_on(rows->inspection); i++) {
        add_constant_row(rows, "bootstrap_method_ref");
        add_table(rows, "num_bootstrap_arguments", "argument", "#");
    }
}

static void add_record_components(ClassRows *rows)
{
    uint32_t count = add_number_row(rows->inspection, 2, "components_count");
    for (uint32_t i = 0; i < count && inspection_goes_on(rows->inspection); i++) {
        add_record_row(rows, "component", "#, of type #");
        add_attributes(rows);
    }
}

static void add_frame_types(ClassRows *rows, Text *text, const char *what, uint32_t count)
{
    static const char *const names[] = {
        "top", "int", "float", "double", "long", "null", "uninitializedThis"};
    enum { OBJECT = COUNT_OF(names), UNINITIALISED };
    text_printf(text, ", %s [", what);
    for (uint32_t i = 0; i < count && inspection_has_room(rows->inspection, text->length); i++) {
        uint32_t tag = read_number(rows->inspection, 1, "a type's tag");
        text_add(text, i == 0 ? "" : ", ");
        if (tag == OBJECT)
            add_constant(rows, text, read_number(rows->inspection, 2, "cpool_index"));
        else if (tag == UNINITIALISED)
            text_printf(text, "new at pc %u", read_number(rows->inspection, 2, "offset"));
        else
            text_add(text, tag < OBJECT ? names[tag] : "?");
    }
    text_add_char(text, ']');
}

// JVMS 4.7.4. Each frame says how the types differ from those of the frame before.
static uint32_t add_frame(ClassRows *rows, uint32_t pc)
{
    enum { ONE_OPERAND = 64, RESERVED = 128, ONE_OPERAND_EXTENDED = 247, SAME = 251, FULL = 255 };
    Inspection *inspection = rows->inspection;
    uint32_t type = read_number(inspection, 1, "frame_type");
    pc += type < RESERVED ? type % ONE_OPERAND : read_number(inspection, 2, "offset_delta");
    Text text = {0};
    if (type == FULL) {
        add_frame_types(rows, &text, "locals", read_number(inspection, 2, "number_of_locals"));
        add_frame_types(rows, &text, "stack", read_number(inspection, 2, "number_of_stack_items"));
    } else if (type > SAME) {
        add_frame_types(rows, &text, "more locals", type - SAME);
    } else if (type > ONE_OPERAND_EXTENDED && type < SAME) {
        text_printf(&text, ", locals less the last %u", SAME - type);
    } else {
        text_add(&text, ", the same locals");
        if (type >= ONE_OPERAND && type != SAME)
            add_frame_types(rows, &text, "stack", 1);
    }
    if (inspection_goes_on(inspection))
        text_printf(add_row(inspection, "frame"), "at pc %u%s", pc, text_string(&text));
    text_free(&text);
    return pc + 1;
}

static void add_frames(ClassRows *rows)
{
    uint32_t count = add_number_row(rows->inspection, 2, "number_of_entries");
    for (uint32_t i = 0, pc = 0; i < count && inspection_goes_on(rows->inspection); i++)
        pc = add_frame(rows, pc);
}

static const struct {
    const char *name;
    void (*add)(ClassRows *rows);
    const char *count_label, *label, *layout; // One record where there is no count.
} attributes[] = {
    {"BootstrapMethods", .add = add_bootstrap_methods},
    {"ConstantValue", .label = "constantvalue_index", "#"},
    {"EnclosingMethod", .label = "class, method", "#, #"},
    {"Exceptions", NULL, "number_of_exceptions", "throws", "#"},
    {"InnerClasses", NULL, "number_of_classes", "class", "#, member of #, named #, !"},
    {"LineNumberTable", NULL, "line_number_table_length", "line", "from pc %, line %"},
    {"LocalVariableTable", NULL, "local_variable_table_length", "variable",
     "from pc % for % bytes, #, of type #, in slot %"},
    {"LocalVariableTypeTable", NULL, "local_variable_type_table_length", "variable",
     "from pc % for % bytes, #, of type #, in slot %"},
    {"NestHost", .label = "host_class_index", "#"},
    {"NestMembers", NULL, "number_of_classes", "class", "#"},
    {"PermittedSubclasses", NULL, "number_of_classes", "class", "#"},
    {"Record", .add = add_record_components},
    {"Signature", .label = "signature_index", "#"},
    {"SourceFile", .label = "sourcefile_index", "#"},
    {"StackMapTable", .add = add_frames},
};

static void add_attribute_body(ClassRows *rows, Symbol name)
{
    if (rows->method != NULL && rows->method->body_offset == rows->inspection->reader.offset)
        add_code(rows);
    for (size_t i = 0; i < COUNT_OF(attributes); i++) {
        if (strcmp(name, attributes[i].name) != 0)
            continue;
        if (attributes[i].add != NULL)
            attributes[i].add(rows);
        else if (attributes[i].count_label != NULL)
            add_table(rows, attributes[i].count_label, attributes[i].label, attributes[i].layout);
        else
            add_record_row(rows, attributes[i].label, attributes[i].layout);
    }
}

static void add_attribute(ClassRows *rows)
{
    Inspection *inspection = rows->inspection;
    Reader ahead = inspection->reader, body;
    Symbol name = class_file_attribute(rows->file, &ahead, &body);
    if (name == NULL)
        return;
    text_add(open_heading(inspection, "attribute"), name);
    add_constant_row(rows, "attribute_name_index");
    add_number_row(inspection, 4, "attribute_length");
    inspection->reader = body;
    if (inspection->depth < MAX_ATTRIBUTE_DEPTH)
        add_attribute_body(rows, name);
    if (inspection->reader.offset < body.size)
        add_bytes_row(inspection, body.size - inspection->reader.offset, "info");
    inspection->reader = ahead;
    close_heading(inspection);
}

static void add_attributes(ClassRows *rows)
{
    uint32_t count = add_number_row(rows->inspection, 2, "attributes_count");
    for (uint32_t i = 0; i < count && inspection_goes_on(rows->inspection); i++)
        add_attribute(rows);
}

static void add_members(ClassRows *rows, Class *class, FlagKind kind)
{
    Inspection *inspection = rows->inspection;
    bool is_method = kind == FLAGS_OF_METHOD;
    open_heading(inspection, is_method ? "methods" : "fields");
    uint32_t count = add_number_row(inspection, 2, is_method ? "methods_count" : "fields_count");
    for (uint32_t i = 0; i < count && inspection_goes_on(inspection); i++) {
        Method *method = is_method ? &class->methods[i] : NULL;
        if (is_method)
            method->owner = class;
        text_add(open_heading(inspection, is_method ? "method" : "field"),
                 is_method ? method->name : class->fields[i].name);
        add_flags_row(rows, kind);
        add_constant_row(rows, "name_index");
        add_constant_row(rows, "descriptor_index");
        add_attributes(&(ClassRows){inspection, rows->file, method});
        close_heading(inspection);
    }
    close_heading(inspection);
}

bool inspect_class_file(Inspection *inspection)
{
    const Reader *reader = &inspection->reader;
    Class *class = class_file_read(inspection->table, reader->path, reader->bytes, reader->size,
                                   reader->error);
    if (class == NULL)
        return false;
    ClassRows rows = {inspection, class_file_of(class), NULL};
    inspection->is_big_endian = true;
    add_header(&rows);
    add_pool(&rows);
    open_heading(inspection, "class");
    add_flags_row(&rows, FLAGS_OF_CLASS);
    add_constant_row(&rows, "this_class");
    add_constant_row(&rows, "super_class");
    add_table(&rows, "interfaces_count", "interface", "#");
    close_heading(inspection);
    add_members(&rows, class, FLAGS_OF_FIELD);
    add_members(&rows, class, FLAGS_OF_METHOD);
    open_heading(inspection, "attributes");
    add_attributes(&rows);
    close_heading(inspection);
    return inspection_goes_on(inspection);
}
