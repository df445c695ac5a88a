#include "sim/report/instruction_cost.h"

#include "runtime/classes/descriptor.h"
#include "vm-register/opcodes.h"
#include "vm-stack/opcodes.h"

#include <ctype.h>
#include <string.h>

static const char moves[] = "loads, stores, moves", results[] = "move-result",
                  constants[] = "constants", arithmetic[] = "arithmetic", arrays[] = "arrays",
                  fields[] = "fields", branches[] = "branches", calls[] = "calls",
                  returns[] = "returns", objects[] = "new, casts, locks", throws[] = "throws",
                  nothing[] = "nop";

static const char *const kind_of_group[] = {
    [JVM_GROUP_NOTHING] = nothing,
    [JVM_GROUP_CONSTANT] = constants,
    [JVM_GROUP_LOAD] = moves,
    [JVM_GROUP_STORE] = moves,
    [JVM_GROUP_SHUFFLE] = moves,
    [JVM_GROUP_INCREMENT] = arithmetic,
    [JVM_GROUP_ARITHMETIC] = arithmetic,
    [JVM_GROUP_CONVERSION] = arithmetic,
    [JVM_GROUP_COMPARISON] = arithmetic,
    [JVM_GROUP_ARRAY_LOAD] = arrays,
    [JVM_GROUP_ARRAY_STORE] = arrays,
    [JVM_GROUP_BRANCH] = branches,
    [JVM_GROUP_GOTO] = branches,
    [JVM_GROUP_SUBROUTINE] = branches,
    [JVM_GROUP_SWITCH] = branches,
    [JVM_GROUP_RETURN] = returns,
    [JVM_GROUP_THROW] = throws,
    [JVM_GROUP_FIELD] = fields,
    [JVM_GROUP_CALL] = calls,
    [JVM_GROUP_ALLOCATION] = objects,
    [JVM_GROUP_OBJECT] = objects,
    [JVM_GROUP_MONITOR] = objects,
    [JVM_GROUP_PREFIX] = nothing,
};

static const char *const kind_of_dalvik[] = {
    [DALVIK_nop] = nothing,
    [DALVIK_move... DALVIK_move_object_16] = moves,
    [DALVIK_move_result... DALVIK_move_result_object] = results,
    [DALVIK_move_exception] = moves,
    [DALVIK_return_void... DALVIK_return_object] = returns,
    [DALVIK_const_4... DALVIK_const_class] = constants,
    [DALVIK_monitor_enter... DALVIK_instance_of] = objects,
    [DALVIK_array_length] = arrays,
    [DALVIK_new_instance... DALVIK_filled_new_array_range] = objects,
    [DALVIK_fill_array_data] = arrays,
    [DALVIK_throw] = throws,
    [DALVIK_goto... DALVIK_sparse_switch] = branches,
    [DALVIK_cmpl_float... DALVIK_cmp_long] = arithmetic,
    [DALVIK_if_eq... DALVIK_if_lez] = branches,
    [DALVIK_aget... DALVIK_aput_short] = arrays,
    [DALVIK_iget... DALVIK_sput_short] = fields,
    [DALVIK_invoke_virtual... DALVIK_invoke_interface_range] = calls,
    [DALVIK_neg_int... DALVIK_ushr_int_lit8] = arithmetic,
    [DALVIK_invoke_polymorphic... DALVIK_invoke_custom_range] = calls,
    [DALVIK_const_method_handle... DALVIK_const_method_type] = constants,
};

const char *instruction_kind(CoreKind core, uint8_t opcode)
{
    if (core == CORE_REGISTER)
        return kind_of_dalvik[opcode];
    return opcode == JVM_arraylength ? arrays : kind_of_group[stack_opcodes[opcode].group];
}

static uint32_t slots_of(char letter)
{
    return strchr("JDW", toupper(letter)) != NULL ? 2 : 1;
}

static InstructionCost register_cost(const Instruction *instruction)
{
    InstructionCost cost = {.fetched_bytes = instruction->size};
    for (const char *at = register_opcodes[instruction->opcode].operands; *at != '\0'; at++) {
        if (isupper(*at))
            cost.reads += slots_of(*at);
        else
            cost.writes += slots_of(*at);
    }
    if (register_format(instruction->opcode)->arguments != ARGUMENTS_NONE)
        cost.reads += instruction->count;
    return cost;
}

// A slot that stays where it is costs nothing, so dup is one read and one write, and pop is free.
static void add_shuffle(InstructionCost *cost, const char *types)
{
    const char *after = strchr(types, ':') + 1;
    unsigned moved = 0;
    for (size_t i = 0; after[i] != '\0'; i++) {
        if (types + i < after && types[i] == after[i])
            continue;
        moved |= 1U << (after[i] - 'a');
        cost->writes++;
    }
    cost->reads += (uint32_t)__builtin_popcount(moved);
}

static void add_pops_and_pushes(InstructionCost *cost, const char *types)
{
    uint32_t *side = &cost->reads;
    for (; *types != '\0'; types++) {
        if (*types == ':')
            side = &cost->writes;
        else
            *side += slots_of(*types);
    }
}

// The instructions whose operand says what they pop and push.
static void add_by_operand(InstructionCost *cost, const Instruction *instruction)
{
    uint8_t opcode = instruction->opcode;
    StackGroup group = stack_opcodes[opcode].group;
    const char *descriptor = instruction->link == NULL ? NULL : instruction->link->descriptor;
    if (group == JVM_GROUP_FIELD && descriptor != NULL) {
        cost->reads = opcode == JVM_getfield || opcode == JVM_putfield;
        if (opcode == JVM_getfield || opcode == JVM_getstatic)
            cost->writes += letter_slots(*descriptor);
        else
            cost->reads += letter_slots(*descriptor);
    } else if (group == JVM_GROUP_CALL && descriptor != NULL) {
        cost->reads = descriptor_parameter_slots(descriptor) +
                      (opcode != JVM_invokestatic && opcode != JVM_invokedynamic);
        cost->writes = letter_slots(*descriptor_result(descriptor));
    } else if (opcode == JVM_ret) {
        cost->reads = 1;
    } else {
        cost->reads = opcode == JVM_multianewarray ? (uint32_t)instruction->b : 0;
        cost->writes = opcode == JVM_ldc2_w ? 2 : 1;
    }
}

static InstructionCost stack_cost(const Instruction *instruction)
{
    const StackOpcodeInfo *info = &stack_opcodes[instruction->opcode];
    InstructionCost cost = {
        .fetched_bytes = info->group == JVM_GROUP_SWITCH ? 1 : instruction->size,
    };
    if (info->types[0] == '\0')
        add_by_operand(&cost, instruction);
    else if (info->group == JVM_GROUP_SHUFFLE)
        add_shuffle(&cost, info->types);
    else
        add_pops_and_pushes(&cost, info->types);
    // These three also touch a local.
    if (info->group == JVM_GROUP_LOAD || info->group == JVM_GROUP_STORE ||
        info->group == JVM_GROUP_INCREMENT)
        cost.reads = cost.writes = (uint32_t)max_u64(cost.reads + cost.writes, 1);
    // The reference stays where it is, as it does in Dalvik's register.
    if (instruction->opcode == JVM_checkcast)
        cost.writes = 0;
    return cost;
}

InstructionCost instruction_cost(CoreKind core, const Instruction *instruction)
{
    return core == CORE_STACK ? stack_cost(instruction) : register_cost(instruction);
}
