#include "vm-register/annotations.h"

#include "vm-register/constant_pool.h"
#include "vm-register/encoded_value.h"

#include <string.h>

// Where the annotations of one class, field or method go. What it lacks is NULL.
typedef struct {
    const DexFile *file;
    Class *class;
    Symbol *signature;
    NameList *exceptions;
} Target;

// One element of an annotation. The reader is at what an array holds.
typedef struct {
    const char *annotation, *name;
    EncodedValue value;
    Reader reader;
} Element;

static bool element_is(const Element *element, const char *annotation, const char *name,
                       EncodedType type)
{
    return element->value.type == type && strcmp(element->annotation, annotation) == 0 &&
           strcmp(element->name, name) == 0;
}

// An array of strings or of classes. Its length is known to be true, since it has been skipped.
static NameList read_names(const DexFile *file, Element *element, EncodedType type)
{
    Reader *reader = &element->reader;
    NameList list = {arena_allocate(&file->table->arena, element->value.bits, sizeof(Symbol)), 0};
    while (list.count < element->value.bits) {
        EncodedValue item = encoded_value_read(reader);
        if (item.type != type)
            reader_fail(reader, "this annotation needs a %s here", encoded_type_name(type));
        Symbol name = type == ENCODED_TYPE ? dex_class_name(file, reader, (uint32_t)item.bits)
                                           : dex_string(file, reader, (uint32_t)item.bits);
        if (name == NULL || !dex_file_spend(file, reader, strlen(name)))
            break;
        list.names[list.count++] = name;
    }
    return list;
}

// A signature is stored in pieces, so that its class names are strings that the file has anyway.
static Symbol read_signature(const DexFile *file, Element *element)
{
    NameList pieces = read_names(file, element, ENCODED_STRING);
    Text text = {0};
    for (uint32_t i = 0; i < pieces.count; i++)
        text_add(&text, pieces.names[i]);
    Symbol signature = symbol_intern(&file->table->symbols, text_string(&text));
    text_free(&text);
    return signature;
}

static void apply_to_class(const DexFile *file, Class *class, Element *element)
{
    Reader *reader = &element->reader;
    uint32_t bits = (uint32_t)element->value.bits;
    if (element_is(element, "InnerClass;", "accessFlags", ENCODED_INT)) {
        class->is_nested = true;
        class->nested_access = bits & 0xffff;
    } else if (element_is(element, "InnerClass;", "name", ENCODED_STRING)) {
        class->simple_name = dex_string(file, reader, bits);
    } else if (element_is(element, "EnclosingClass;", "value", ENCODED_TYPE)) {
        class->enclosing = dex_link(file, reader, DEX_TYPES, bits);
    } else if (element_is(element, "EnclosingMethod;", "value", ENCODED_METHOD)) {
        class->enclosing = dex_link(file, reader, DEX_METHODS, bits);
    } else if (element_is(element, "MemberClasses;", "value", ENCODED_ARRAY)) {
        class->member_classes = read_names(file, element, ENCODED_TYPE);
    } else if (element_is(element, "PermittedSubclasses;", "value", ENCODED_ARRAY)) {
        class->permitted_subclasses = read_names(file, element, ENCODED_TYPE);
    } else if (element_is(element, "Record;", "componentNames", ENCODED_ARRAY)) {
        class->is_record = true;
        class->record_components = read_names(file, element, ENCODED_STRING);
    }
}

static void apply(const Target *target, Element *element)
{
    if (element_is(element, "Signature;", "value", ENCODED_ARRAY))
        *target->signature = read_signature(target->file, element);
    else if (target->exceptions != NULL && element_is(element, "Throws;", "value", ENCODED_ARRAY))
        *target->exceptions = read_names(target->file, element, ENCODED_TYPE);
    else if (target->class != NULL)
        apply_to_class(target->file, target->class, element);
}

static void read_annotation(const Target *target, Reader *reader)
{
    const DexFile *file = target->file;
    if (reader_u8(reader, "visibility") != VISIBILITY_SYSTEM)
        return;
    Symbol type = dex_type(file, reader, reader_uleb128(reader, "type_idx"));
    if (type == NULL || !string_starts_with(type, DEX_SYSTEM_ANNOTATIONS))
        return;
    for (uint32_t left = reader_uleb128(reader, "an annotation's size"); left > 0; left--) {
        size_t start = reader->offset;
        Element element = {.annotation = type + strlen(DEX_SYSTEM_ANNOTATIONS)};
        element.name = dex_string(file, reader, reader_uleb128(reader, "name_idx"));
        element.value = encoded_value_read(reader);
        element.reader = *reader;
        encoded_value_skip_elements(reader, element.value);
        if (!dex_file_spend(file, reader, reader->offset - start))
            return;
        apply(target, &element);
    }
}

static void read_set(const Target *target, uint32_t offset, Error *error)
{
    Reader set = dex_file_reader(target->file, offset, "an annotation_set_item", error);
    uint32_t count = offset == 0 ? 0 : reader_u32_le(&set, "an annotation_set_item");
    for (uint32_t i = 0; i < count && dex_file_spend(target->file, &set, 4); i++) {
        uint32_t item_offset = reader_u32_le(&set, "annotation_off");
        Reader item = dex_file_reader(target->file, item_offset, "an annotation_item", error);
        read_annotation(target, &item);
    }
}

// EnclosingClass is used for members, and for classes declared in an initialiser. javac gives only
// the second kind a name with a number after the outer class's: Outer$1, Outer$1Local.
static void tell_member_from_local(Class *class)
{
    if (class->enclosing == NULL || class->enclosing->kind != LINK_CLASS ||
        class->simple_name == NULL)
        return;
    Symbol outer = class->enclosing->class_name;
    size_t length = strlen(outer);
    if (strncmp(class->name, outer, length) == 0 && class->name[length] == '$' &&
        strspn(class->name + length + 1, "0123456789") > 0)
        return;
    class->outer_name = outer;
    class->enclosing = NULL;
}

static uint64_t member_key(Symbol name, Symbol descriptor)
{
    return mix_bits((uintptr_t)name) ^ (uintptr_t)descriptor;
}

static void read_member_sets(const DexFile *file, Reader *directory, DexTable table, uint32_t count,
                             const Map *members)
{
    for (uint32_t i = 0; i < count && dex_file_spend(file, directory, 8); i++) {
        const Link *link = dex_link(file, directory, table, reader_u32_le(directory, "a member"));
        uint32_t offset = reader_u32_le(directory, "annotations_off");
        void *member =
            link == NULL ? NULL : map_get(members, member_key(link->name, link->descriptor));
        if (member == NULL)
            continue;
        Target target = {file, .signature = &((Field *)member)->signature};
        if (table == DEX_METHODS)
            target = (Target){file, NULL, &((Method *)member)->signature,
                              &((Method *)member)->exceptions};
        read_set(&target, offset, directory->error);
    }
}

bool dex_read_annotations(const DexFile *file, Reader *directory, Class *class)
{
    uint32_t class_offset = reader_u32_le(directory, "class_annotations_off");
    uint32_t field_count = reader_u32_le(directory, "fields_size");
    uint32_t method_count = reader_u32_le(directory, "annotated_methods_size");
    reader_u32_le(directory, "annotated_parameters_size");
    read_set(&(Target){file, class, &class->signature, NULL}, class_offset, directory->error);
    tell_member_from_local(class);

    Map fields = {0}, methods = {0};
    for (Field *field = class->fields; field < class->fields + class->field_count; field++)
        map_put(&fields, member_key(field->name, field->descriptor), field);
    for (Method *method = class->methods; method < class->methods + class->method_count; method++)
        map_put(&methods, member_key(method->name, method->descriptor), method);
    read_member_sets(file, directory, DEX_FIELDS, field_count, &fields);
    read_member_sets(file, directory, DEX_METHODS, method_count, &methods);
    map_free(&fields);
    map_free(&methods);
    return !directory->error->failed;
}
