#include "translate/dex/class_items.h"

#include "runtime/classes/descriptor.h"
#include "vm-register/encoded_value.h"

static int compare_members(const void *left, const void *right)
{
    return (int)((const DexMember *)left)->index - (int)((const DexMember *)right)->index;
}

static void sort_members(DexIds *ids, DexMembers *members)
{
    VECTOR_FOR_EACH (member, members)
        member->index = dex_link_index(ids, member->link);
    qsort(members->items, members->count, sizeof(DexMember), compare_members);
}

void dex_sort_members(DexIds *ids, DexClass *each)
{
    sort_members(ids, &each->fields);
    sort_members(ids, &each->methods);
}

void dex_write_interfaces(DexOutput *output, DexClass *each)
{
    const NameList *names = &each->class->interface_names;
    if (names->count == 0)
        return;
    put_u32(output, names->count);
    for (uint32_t i = 0; i < names->count; i++)
        put_u16(output, dex_class_index(&output->ids, names->names[i]));
    each->interfaces_offset = dex_share_item(output, MAP_TYPE_LIST);
}

// Static fields come before instance fields, and direct methods before virtual ones.
static bool is_in_first_list(const DexMember *member)
{
    uint32_t bits = member->field != NULL ? ACC_STATIC : ACC_STATIC | ACC_PRIVATE | ACC_CONSTRUCTOR;
    return (member->access & bits) != 0;
}

static void put_static_value(DexOutput *output, const Field *field)
{
    char letter = descriptor_letter(field->descriptor);
    if (letter != 'L')
        text_add_encoded_value(&output->item, encoded_type_of(letter), field->constant_bits);
    else if (field->constant_string != NULL)
        text_add_encoded_value(&output->item, ENCODED_STRING,
                               dex_link_index(&output->ids, field->constant_string));
    else
        text_add_encoded_value(&output->item, ENCODED_NULL, 0);
}

// The list stops after the last static field that does not start as zero.
void dex_write_static_values(DexOutput *output, DexClass *each)
{
    uint32_t count = 0, static_count = 0;
    VECTOR_FOR_EACH (member, &each->fields) {
        if (!is_in_first_list(member))
            continue;
        static_count++;
        if (member->field->constant_bits != 0 || member->field->constant_string != NULL)
            count = static_count;
    }
    if (count == 0)
        return;
    put_uleb128(output, count);
    for (const DexMember *member = each->fields.items; count > 0; member++) {
        if (is_in_first_list(member)) {
            put_static_value(output, member->field);
            count--;
        }
    }
    each->values_offset = dex_share_item(output, MAP_ENCODED_ARRAY);
}

static void put_list_sizes(DexOutput *output, const DexMembers *members)
{
    uint32_t first_count = 0;
    VECTOR_FOR_EACH (member, members)
        first_count += is_in_first_list(member);
    put_uleb128(output, first_count);
    put_uleb128(output, (uint32_t)members->count - first_count);
}

static void put_list(DexOutput *output, const DexMembers *members, bool is_first)
{
    uint32_t previous = 0;
    VECTOR_FOR_EACH (member, members) {
        if (is_in_first_list(member) != is_first)
            continue;
        put_uleb128(output, member->index - previous);
        put_uleb128(output, member->access);
        if (member->method != NULL)
            put_uleb128(output, member->code_offset);
        previous = member->index;
    }
}

void dex_write_class_data(DexOutput *output, DexClass *each)
{
    if (each->fields.count + each->methods.count == 0)
        return;
    put_list_sizes(output, &each->fields);
    put_list_sizes(output, &each->methods);
    put_list(output, &each->fields, true);
    put_list(output, &each->fields, false);
    put_list(output, &each->methods, true);
    put_list(output, &each->methods, false);
    each->data_offset = dex_place_item(output, MAP_CLASS_DATA);
}

void dex_put_class_def(DexOutput *output, const DexClass *each)
{
    enum {
        KEPT_ACCESS = ACC_PUBLIC | ACC_FINAL | ACC_INTERFACE | ACC_ABSTRACT | ACC_SYNTHETIC |
                      ACC_ANNOTATION | ACC_ENUM
    };
    const Class *class = each->class;
    DexIds *ids = &output->ids;
    put_u32(output, dex_class_index(ids, class->name));
    put_u32(output, (class->access & KEPT_ACCESS) | (class_is_interface(class) ? ACC_ABSTRACT : 0));
    put_u32(output, class->super_name == NULL ? NO_INDEX : dex_class_index(ids, class->super_name));
    put_u32(output, each->interfaces_offset);
    put_u32(output,
            class->source_file == NULL ? NO_INDEX : dex_string_index(ids, class->source_file));
    put_u32(output, each->directory_offset);
    put_u32(output, each->data_offset);
    put_u32(output, each->values_offset);
}
