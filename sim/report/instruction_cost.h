// What one instruction of either core is and costs, in terms that mean the same on both.
#ifndef SIM_REPORT_INSTRUCTION_COST_H
#define SIM_REPORT_INSTRUCTION_COST_H

#include "runtime/code/code.h"

typedef struct {
    uint32_t fetched_bytes; // Without a switch's table, which Dalvik keeps outside the instruction.
    uint32_t reads, writes; // 32-bit slots of the frame, so a long counts twice.
} InstructionCost;

// "calls". A kind has one address, on both cores.
const char *instruction_kind(CoreKind core, uint8_t opcode);
InstructionCost instruction_cost(CoreKind core, const Instruction *instruction);

#endif
