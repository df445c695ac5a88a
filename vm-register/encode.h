// Turns Instructions into real Dalvik code units: the reverse of decode.h.
//
// The operands are as runtime/code/code.h gives them. A constant is whole (that of const/high16 is
// already shifted), and only the low 32 bits of a narrow one count. A /2addr form has b == a. A
// packed-switch lists every key in its range, with the next instruction as the target of a gap.
// fill-array-data has `count` little-endian elements of `constant` bytes each.
#ifndef VM_REGISTER_ENCODE_H
#define VM_REGISTER_ENCODE_H

#include "vm-register/opcodes.h"

// The highest register that operand 0, 1 or 2 (a, b or c) can name: 15, 255 or 65,535. Of a pair,
// only the first register has to fit, except in the list of a call, which names both.
uint32_t register_operand_limit(uint8_t opcode, uint32_t operand);
bool register_constant_fits(uint8_t opcode, int64_t constant);
// Do the registers, the arguments and the constant all fit the opcode's format?
bool register_fits(const Instruction *instruction);

// The shortest move for a letter of descriptor.h.
uint8_t register_move_opcode(char letter, uint32_t to, uint32_t from);

// Fills in the code's `bytes` and `size_bytes`, and each `pc` and `size`. Every instruction must
// fit. The payloads follow the last instruction, after a nop where they need one to be aligned.
//
// Each goto, of whichever kind, becomes the shortest that reaches. An `if` has only 16 bits, so one
// that cannot reach becomes the opposite test, which jumps over a new goto. The goto has the test's
// line, origin and roots and does not tick. The instructions then move, and every index that the
// Code holds is renumbered.
void register_encode(Arena *arena, Code *code);

// For those who add instructions: changes every index i that the Code holds to moved[i]. `moved`
// also has an entry for the end of the code. Moving the instructions is left to the caller.
void register_renumber(Arena *arena, Code *code, const uint32_t *moved);

#endif
