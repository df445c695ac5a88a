#include "vm-stack/listing.h"

#include "runtime/classes/literal_text.h"
#include "vm-stack/opcodes.h"

enum { SHORT_STRING_UNITS = 40 };

const char *stack_mnemonic(const Instruction *instruction)
{
    static const char *const widened[] = {
#define OPCODE(byte, name, ...) [byte] = #name "_w",
#include "vm-stack/opcodes.def"
#undef OPCODE
    };
    const StackOpcodeInfo *info = &stack_opcodes[instruction->opcode];
    bool has_local = info->format == JVM_FORMAT_LOCAL || info->format == JVM_FORMAT_INCREMENT;
    if (has_local && instruction->size > 3)
        return widened[instruction->opcode];
    return info->mnemonic != NULL ? info->mnemonic : "unknown";
}

static void add_string(Text *text, Symbol string, NameStyle style)
{
    text_add_quoted_symbol(text, string, style == NAME_SHORT ? SHORT_STRING_UNITS : SIZE_MAX);
}

// In full, a member also shows its type: `Node.next:Node`, `Math.abs(int):int`.
static void add_name_and_type(Text *text, Symbol name, Symbol descriptor, NameStyle style)
{
    text_add(text, name);
    if (*descriptor == '(')
        text_add_parameters(text, descriptor, style);
    if (style == NAME_QUALIFIED) {
        text_add_char(text, ':');
        text_add_type(text, *descriptor == '(' ? descriptor_result(descriptor) : descriptor, style);
    }
}

static void add_link(Text *text, const Link *link, NameStyle style)
{
    if (link->kind == LINK_STRING) {
        add_string(text, link->name, style);
        return;
    }
    text_add_class_name(text, link->class_name, style);
    if (link->kind != LINK_CLASS) {
        text_add_char(text, '.');
        add_name_and_type(text, link->name, link->descriptor, style);
    }
}

static void add_method_handle(Text *text, MethodHandle handle, NameStyle style)
{
    static const char *const kinds[] = {
        "getField",     "getStatic",     "putField",         "putStatic",       "invokeVirtual",
        "invokeStatic", "invokeSpecial", "newInvokeSpecial", "invokeInterface",
    };
    text_printf(text, "REF_%s ", kinds[handle.kind - HANDLE_GET_FIELD]);
    add_link(text, handle.member, style);
}

static void add_number(Text *text, char letter, uint64_t bits)
{
    text_add_primitive(text, letter, bits);
    char last = text->bytes[text->length - 1];
    if (letter == 'J')
        text_add_char(text, 'L');
    else if (letter == 'F' && last >= '0' && last <= '9') // Not after NaN or Infinity.
        text_add_char(text, 'f');
}

// The file's pool has been checked, or is trusted, so no entry fails.
void stack_list_pool_entry(Text *text, const ClassFile *file, uint32_t index, NameStyle style)
{
    Error ignored = {0};
    Reader from = class_file_reader(file, 0, &ignored);
    PoolTag tag = pool_tag(file, index);
    Dynamic entry;
    switch (tag) {
    case POOL_NONE:
    case POOL_MODULE:
    case POOL_PACKAGE: break;
    case POOL_UTF8: add_string(text, pool_utf8(file, &from, index), style); break;
    case POOL_INTEGER:
    case POOL_FLOAT:
    case POOL_LONG:
    case POOL_DOUBLE:
        add_number(text, pool_number_letter(tag), pool_number(file, &from, index, tag));
        break;
    case POOL_NAME_AND_TYPE:
        if (pool_name_and_type(file, &from, index, &entry.name, &entry.descriptor))
            add_name_and_type(text, entry.name, entry.descriptor, style);
        break;
    case POOL_METHOD_HANDLE:
        if (pool_method_handle(file, &from, index, &entry.bootstrap))
            add_method_handle(text, entry.bootstrap, style);
        break;
    case POOL_METHOD_TYPE:
        add_name_and_type(text, "", pool_method_type(file, &from, index), style);
        break;
    case POOL_DYNAMIC:
    case POOL_INVOKE_DYNAMIC:
        if (pool_dynamic(file, &from, index, tag, &entry))
            add_name_and_type(text, entry.name, entry.descriptor, style);
        break;
    default: add_link(text, pool_link(file, &from, index, tag), style);
    }
}

static void add_cases(Text *text, const Code *code, const Instruction *instruction)
{
    text_add(text, "{ ");
    for (uint32_t i = 0; i < instruction->count; i++)
        text_printf(text, "%d: %u, ", instruction->cases[i].key,
                    code->instructions[instruction->cases[i].target].pc);
    text_printf(text, "default: %u }", code->instructions[instruction->target].pc);
}

void stack_list_operands(Text *text, const Code *code, const Instruction *instruction,
                         NameStyle style)
{
    StackFormat format = stack_opcodes[instruction->opcode].format;
    switch (format) {
    case JVM_FORMAT_NONE:
    case JVM_FORMAT_WIDE: break;
    case JVM_FORMAT_S8:
    case JVM_FORMAT_S16: text_printf(text, "%d", (int32_t)instruction->constant); break;
    case JVM_FORMAT_LOCAL: text_printf(text, "%d", instruction->a); break;
    case JVM_FORMAT_INCREMENT:
        text_printf(text, "%d, %d", instruction->a, (int32_t)instruction->constant);
        break;
    case JVM_FORMAT_ARRAY_TYPE:
        text_add(text, letter_keyword(stack_array_letter(instruction->a)));
        break;
    case JVM_FORMAT_JUMP16:
    case JVM_FORMAT_JUMP32:
        text_printf(text, "%u", code->instructions[instruction->target].pc);
        break;
    case JVM_FORMAT_TABLE:
    case JVM_FORMAT_LOOKUP: add_cases(text, code, instruction); break;
    default:
        stack_list_pool_entry(text, class_file_of(code->method->owner), (uint32_t)instruction->a,
                              style);
        if (format == JVM_FORMAT_MULTI_ARRAY)
            text_printf(text, ", %d", instruction->b);
    }
}
