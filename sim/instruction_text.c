#include "sim/instruction_text.h"

#include "vm-register/listing.h"
#include "vm-stack/listing.h"

const char *code_mnemonic(const Code *code, uint32_t index)
{
    const Instruction *instruction = &code->instructions[index];
    return code->core == CORE_STACK ? stack_mnemonic(instruction) : register_mnemonic(instruction);
}

void text_add_operands(Text *text, const Code *code, uint32_t index, NameStyle style)
{
    if (code->core == CORE_STACK)
        stack_list_operands(text, code, &code->instructions[index], style);
    else
        register_list_operands(text, code, &code->instructions[index], style);
}

void text_add_instruction(Text *text, const Code *code, uint32_t index)
{
    text_add(text, code_mnemonic(code, index));
    text_add_char(text, ' ');
    size_t length = text->length;
    text_add_operands(text, code, index, NAME_SHORT);
    if (text->length == length)
        text->bytes[--text->length] = '\0';
}

void text_add_method_name(Text *text, const Method *method)
{
    text_add_class_name(text, method->owner->name, NAME_SHORT);
    text_printf(text, ".%s", method->name);
}
