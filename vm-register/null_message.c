#include "vm-register/null_message.h"

#include "runtime/classes/descriptor.h"
#include "vm-register/opcodes.h"

#include <string.h>

static void add_member(Text *message, const Link *link)
{
    bool is_field = link->kind == LINK_FIELD;
    text_add(message, is_field ? " field '" : " method '");
    text_add_type(message, is_field ? link->descriptor : descriptor_result(link->descriptor),
                  NAME_QUALIFIED);
    text_add_char(message, ' ');
    text_add_member_name(message, link->class_name, link->name, NAME_QUALIFIED);
    if (!is_field)
        text_add_parameters(message, link->descriptor, NAME_QUALIFIED);
    text_add(message, "' on a null object reference");
}

// What was attempted, by an instruction that names no member. NULL if ART does not say.
static const char *attempt_of(uint8_t opcode)
{
    switch (opcode) {
    case DALVIK_aget ... DALVIK_aget_short: return "read from null array";
    case DALVIK_aput ... DALVIK_aput_short:
    case DALVIK_fill_array_data: return "write to null array";
    case DALVIK_array_length: return "get length of null array";
    case DALVIK_monitor_enter:
    case DALVIK_monitor_exit: return "do a synchronize operation on a null object";
    default: return NULL;
    }
}

void register_describe_null(const Code *code, uint32_t index, Text *message)
{
    const Instruction *instruction = &code->instructions[index];
    if (instruction_calls(instruction)) {
        const char *kind = register_opcodes[instruction->opcode].mnemonic + strlen("invoke-");
        text_printf(message, "Attempt to invoke %.*s", (int)strcspn(kind, "/"), kind);
        add_member(message, instruction->link);
    } else if (instruction->use == USE_GET_FIELD || instruction->use == USE_PUT_FIELD) {
        text_add(message, instruction->use == USE_GET_FIELD ? "Attempt to read from"
                                                            : "Attempt to write to");
        add_member(message, instruction->link);
    } else if (attempt_of(instruction->opcode) != NULL) {
        text_printf(message, "Attempt to %s", attempt_of(instruction->opcode));
    }
}
