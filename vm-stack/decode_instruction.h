// Decodes one JVM instruction, and makes the checks that need no types (JVMS 4.9.1).
#ifndef VM_STACK_DECODE_INSTRUCTION_H
#define VM_STACK_DECODE_INSTRUCTION_H

#include "runtime/code/code.h"
#include "vm-stack/class_file.h"

// `reader` is at the opcode, and ends where the code does. Targets are left as pcs.
bool stack_decode_instruction(const Code *code, Reader *reader, Instruction *instruction);

// Fails with a VerifyError that names the method and the instruction, and returns false.
PRINTF_LIKE(4)
bool stack_reject(const Code *code, const Instruction *instruction, Error *error,
                  const char *format, ...);

#endif
