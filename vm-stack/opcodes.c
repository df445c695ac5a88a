#include "vm-stack/opcodes.h"

const StackOpcodeInfo stack_opcodes[256] = {
#define OPCODE(byte, name, format, group, types, effect, sentence)                                 \
    [byte] = {#name, JVM_FORMAT_##format, JVM_GROUP_##group, types, effect, sentence},
#include "vm-stack/opcodes.def"
#undef OPCODE
};

char stack_array_letter(int32_t array_type)
{
    enum { T_BOOLEAN = 4, T_LONG = 11 }; // JVMS 6.5, newarray
    if (array_type < T_BOOLEAN || array_type > T_LONG)
        return 0;
    return "ZCFDBSIJ"[array_type - T_BOOLEAN];
}

char stack_element_letter(uint8_t opcode)
{
    return "IJFDLBCS"[opcode - (opcode >= JVM_iastore ? JVM_iastore : JVM_iaload)];
}
