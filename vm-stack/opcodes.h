// The JVM's opcodes as constants, and what opcodes.def says of each.
#ifndef VM_STACK_OPCODES_H
#define VM_STACK_OPCODES_H

#include "runtime/base/compiler.h"

typedef enum {
#define OPCODE(byte, name, ...) JVM_##name = (byte),
#include "vm-stack/opcodes.def"
#undef OPCODE
} StackOpcode;

// What follows the opcode byte. Numbers are big-endian.
typedef enum {
    JVM_FORMAT_NONE,
    JVM_FORMAT_S8,
    JVM_FORMAT_S16,
    JVM_FORMAT_LOCAL,     // u8 local, or u16 after `wide`.
    JVM_FORMAT_INCREMENT, // u8 local and s8 amount, or u16 and s16 after `wide`.
    JVM_FORMAT_POOL8,
    JVM_FORMAT_POOL16,
    JVM_FORMAT_INTERFACE,   // u16 pool index, u8 argument slots, a zero.
    JVM_FORMAT_DYNAMIC,     // u16 pool index, two zeros.
    JVM_FORMAT_ARRAY_TYPE,  // u8: see stack_array_letter().
    JVM_FORMAT_MULTI_ARRAY, // u16 pool index, u8 dimensions.
    JVM_FORMAT_JUMP16,      // An offset from the opcode's own pc, as are all jumps.
    JVM_FORMAT_JUMP32,
    JVM_FORMAT_TABLE,  // Padding to 4 bytes, then s32s: default, low, high, a jump for each key.
    JVM_FORMAT_LOOKUP, // Padding to 4 bytes, then s32s: default, count, pairs of key and jump.
    JVM_FORMAT_WIDE,   // Another instruction.
} StackFormat;

typedef enum {
    JVM_GROUP_NOTHING,
    JVM_GROUP_CONSTANT,
    JVM_GROUP_LOAD,
    JVM_GROUP_STORE,
    JVM_GROUP_INCREMENT,
    JVM_GROUP_ARRAY_LOAD,
    JVM_GROUP_ARRAY_STORE,
    JVM_GROUP_SHUFFLE,
    JVM_GROUP_ARITHMETIC,
    JVM_GROUP_CONVERSION,
    JVM_GROUP_COMPARISON,
    JVM_GROUP_BRANCH,
    JVM_GROUP_GOTO,
    JVM_GROUP_SUBROUTINE,
    JVM_GROUP_SWITCH,
    JVM_GROUP_RETURN,
    JVM_GROUP_THROW,
    JVM_GROUP_FIELD,
    JVM_GROUP_CALL,
    JVM_GROUP_ALLOCATION,
    JVM_GROUP_OBJECT, // arraylength, checkcast and instanceof.
    JVM_GROUP_MONITOR,
    JVM_GROUP_PREFIX, // wide, which is decoded as part of the instruction that it widens.
} StackGroup;

typedef struct {
    const char *mnemonic; // NULL for a byte that is no opcode.
    StackFormat format;
    StackGroup group;
    const char *types;             // "II:I". See opcodes.def.
    const char *effect, *sentence; // The reference card.
} StackOpcodeInfo;

extern const StackOpcodeInfo stack_opcodes[256];

// The element letter for newarray's operand, or 0 when that is no type.
char stack_array_letter(int32_t array_type);
// The element letter of an array load or store. baload and bastore give B, but take Z as well.
char stack_element_letter(uint8_t opcode);

#endif
