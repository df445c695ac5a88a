// A set is sorted by the names of its annotations, and an annotation by those of its elements. So
// all are written here in alphabetical order.
#include "translate/dex/annotation_items.h"

#include "vm-register/encoded_value.h"

#include <string.h>

#define SYSTEM(name) DEX_SYSTEM_ANNOTATIONS name ";"

static void put_element_name(DexOutput *output, const char *name)
{
    put_uleb128(output, dex_string_index(&output->ids, name));
}

static void start(DexOutput *output, const char *type, uint32_t element_count,
                  const char *first_element)
{
    put_u8(output, VISIBILITY_SYSTEM);
    put_uleb128(output, dex_type_index(&output->ids, type));
    put_uleb128(output, element_count);
    put_element_name(output, first_element);
}

static void finish(DexOutput *output, DexAnnotations *annotations)
{
    annotations->item_offsets[annotations->count++] = dex_share_item(output, MAP_ANNOTATION);
}

static void put_value(DexOutput *output, EncodedType type, uint64_t bits)
{
    text_add_encoded_value(&output->item, type, bits);
}

static void add_class_list(DexOutput *output, DexAnnotations *annotations, const char *type,
                           NameList classes)
{
    if (classes.count == 0)
        return;
    start(output, type, 1, "value");
    put_value(output, ENCODED_ARRAY, classes.count);
    for (uint32_t i = 0; i < classes.count; i++)
        put_value(output, ENCODED_TYPE, dex_class_index(&output->ids, classes.names[i]));
    finish(output, annotations);
}

// A class's name makes a piece, since the file probably has that string already.
static size_t signature_piece_length(const char *piece)
{
    if (*piece != 'L')
        return strcspn(piece, "L");
    size_t length = strcspn(piece, ";<");
    return length + (piece[length] == ';');
}

static void add_signature(DexOutput *output, DexAnnotations *annotations, Symbol signature)
{
    if (signature == NULL)
        return;
    uint32_t count = 0;
    for (const char *at = signature; *at != '\0'; at += signature_piece_length(at))
        count++;
    start(output, SYSTEM("Signature"), 1, "value");
    put_value(output, ENCODED_ARRAY, count);
    for (const char *at = signature; *at != '\0'; at += signature_piece_length(at)) {
        Symbol piece = symbol_intern_bytes(output->ids.symbols, at, signature_piece_length(at));
        put_value(output, ENCODED_STRING, dex_string_index(&output->ids, piece));
    }
    finish(output, annotations);
}

static void add_nesting(DexOutput *output, DexAnnotations *annotations, const Class *class)
{
    const Link *enclosing = class->enclosing;
    if (enclosing != NULL && enclosing->kind != LINK_CLASS) {
        start(output, SYSTEM("EnclosingMethod"), 1, "value");
        put_value(output, ENCODED_METHOD, dex_link_index(&output->ids, enclosing));
        finish(output, annotations);
    } else if (enclosing != NULL || class->outer_name != NULL) {
        start(output, SYSTEM("EnclosingClass"), 1, "value");
        put_value(output, ENCODED_TYPE,
                  dex_class_index(&output->ids,
                                  enclosing != NULL ? enclosing->class_name : class->outer_name));
        finish(output, annotations);
    }
    if (!class->is_nested)
        return;
    start(output, SYSTEM("InnerClass"), 2, "accessFlags");
    put_value(output, ENCODED_INT, class->nested_access);
    put_element_name(output, "name");
    if (class->simple_name == NULL)
        put_value(output, ENCODED_NULL, 0);
    else
        put_value(output, ENCODED_STRING, dex_string_index(&output->ids, class->simple_name));
    finish(output, annotations);
}

static void add_record(DexOutput *output, DexAnnotations *annotations, const Class *class)
{
    const NameList *components = &class->record_components;
    start(output, SYSTEM("Record"), 2, "componentNames");
    put_value(output, ENCODED_ARRAY, components->count);
    for (uint32_t i = 0; i < components->count; i++)
        put_value(output, ENCODED_STRING, dex_string_index(&output->ids, components->names[i]));
    put_element_name(output, "componentTypes");
    put_value(output, ENCODED_ARRAY, components->count);
    for (uint32_t i = 0; i < components->count; i++) {
        const Field *field = class_declared_field(class, components->names[i], NULL);
        if (field == NULL)
            error_set(output->error, "%s: record component %s has no field", class->path,
                      components->names[i]);
        else
            put_value(output, ENCODED_TYPE, dex_type_index(&output->ids, field->descriptor));
    }
    finish(output, annotations);
}

static void write_items(DexOutput *output, DexClass *each)
{
    const Class *class = each->class;
    each->annotations.count = 0;
    add_nesting(output, &each->annotations, class);
    add_class_list(output, &each->annotations, SYSTEM("MemberClasses"), class->member_classes);
    add_class_list(output, &each->annotations, SYSTEM("PermittedSubclasses"),
                   class->permitted_subclasses);
    if (class->is_record)
        add_record(output, &each->annotations, class);
    add_signature(output, &each->annotations, class->signature);
    VECTOR_FOR_EACH (member, &each->fields) {
        member->annotations.count = 0;
        add_signature(output, &member->annotations, member->field->signature);
    }
    VECTOR_FOR_EACH (member, &each->methods) {
        member->annotations.count = 0;
        add_signature(output, &member->annotations, member->method->signature);
        add_class_list(output, &member->annotations, SYSTEM("Throws"), member->method->exceptions);
    }
}

static void write_set(DexOutput *output, DexAnnotations *annotations)
{
    if (annotations->count == 0)
        return;
    put_u32(output, annotations->count);
    for (uint32_t i = 0; i < annotations->count; i++)
        put_u32(output, annotations->item_offsets[i]);
    annotations->set_offset = dex_share_item(output, MAP_ANNOTATION_SET);
}

static void write_sets(DexOutput *output, DexClass *each)
{
    write_set(output, &each->annotations);
    VECTOR_FOR_EACH (member, &each->fields)
        write_set(output, &member->annotations);
    VECTOR_FOR_EACH (member, &each->methods)
        write_set(output, &member->annotations);
}

static uint32_t count_annotated(const DexMembers *members)
{
    uint32_t count = 0;
    VECTOR_FOR_EACH (member, members)
        count += member->annotations.count > 0;
    return count;
}

static void put_annotated(DexOutput *output, const DexMembers *members)
{
    VECTOR_FOR_EACH (member, members) {
        if (member->annotations.count > 0) {
            put_u32(output, member->index);
            put_u32(output, member->annotations.set_offset);
        }
    }
}

static void write_directory(DexOutput *output, DexClass *each)
{
    uint32_t field_count = count_annotated(&each->fields),
             method_count = count_annotated(&each->methods);
    if (each->annotations.count + field_count + method_count == 0)
        return;
    put_u32(output, each->annotations.set_offset);
    put_u32(output, field_count);
    put_u32(output, method_count);
    put_u32(output, 0); // No parameter has annotations.
    put_annotated(output, &each->fields);
    put_annotated(output, &each->methods);
    each->directory_offset = dex_share_item(output, MAP_ANNOTATIONS_DIRECTORY);
}

void dex_write_annotations(DexOutput *output, DexContents *contents)
{
    VECTOR_FOR_EACH (each, &contents->classes)
        write_items(output, each);
    VECTOR_FOR_EACH (each, &contents->classes)
        write_sets(output, each);
    VECTOR_FOR_EACH (each, &contents->classes)
        write_directory(output, each);
}
