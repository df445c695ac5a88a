// Works out what every slot and operand holds before every instruction (JVMS 4.10.2). One engine
// serves both cores: each gives it a rule that says what one instruction needs and leaves.
//
// The result is what verifies code, finds its references for the collector, types the values on
// screen and feeds the translator. Only the start of each block is stored; the rest is replayed.
#ifndef RUNTIME_CODE_TYPE_FLOW_H
#define RUNTIME_CODE_TYPE_FLOW_H

#include "runtime/classes/class_table.h"
#include "runtime/code/code.h"

typedef enum {
    TYPE_UNUSABLE, // Never set, or set differently on two paths.
    TYPE_INT,
    TYPE_FLOAT,
    TYPE_LONG,
    TYPE_DOUBLE,
    TYPE_HIGH_HALF, // The second slot of any wide value.
    TYPE_NULL,
    TYPE_REFERENCE,
    TYPE_UNINITIALISED, // Made by `site`, or a constructor's `this` when that is NO_INSTRUCTION.
    TYPE_RETURN_ADDRESS,
    // Dalvik's constants have no type until they are used. `site` is an instruction that made one.
    TYPE_ZERO,        // int, float or null.
    TYPE_NARROW_BITS, // int or float.
    TYPE_WIDE_BITS,   // long or double.
} TypeKind;

typedef struct {
    uint8_t kind;
    char letter; // For TYPE_INT: Z, B, C or S where that is known, for display only. Else 0.
    uint32_t site;
    Symbol class_name;
} Type;

// The types at one point: `slot_count` slots, then `depth` operands.
typedef struct {
    ClassTable *table;
    const Code *code;
    uint32_t index;
    Type *types;
    uint32_t depth;
    bool this_is_uninitialised;
    Error *error;
} TypeState;

typedef struct {
    // Checks the instruction at state->index and changes the state as it would.
    bool (*apply)(TypeState *state, const Instruction *instruction);
    const char *(*mnemonic)(const Instruction *instruction);
} TypeRules;

// Verifies `code`, and fills in its `flow`, `roots`, depths and block flags.
bool type_flow_run(ClassTable *table, Code *code, const TypeRules *rules, Error *error);

// Both fill `types`, which has room for slot_count + max_stack, and return the operand depth.
// The instruction is one that is reached.
uint32_t type_flow_before(const Code *code, uint32_t index, Type *types);
uint32_t type_flow_after(const Code *code, uint32_t index, Type *types);

static inline bool type_is_root(Type type)
{
    return type.kind == TYPE_REFERENCE || type.kind == TYPE_UNINITIALISED;
}

// For the rules.
Type type_of_descriptor(ClassTable *table, const char *type);
bool type_is_assignable(const TypeState *state, Type found, Type needed);
void text_add_flow_type(Text *text, Type type);
// Fails with a VerifyError that names the method and the instruction, and returns false.
PRINTF_LIKE(2) bool type_flow_fail(TypeState *state, const char *format, ...);

#endif
