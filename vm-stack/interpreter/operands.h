// The operand stack.
//
// In the fast loop, up to three values that a fused handler has pushed are *held* in the Step and
// not yet stored. `held` is a constant at every point of every handler, so all the tests on it
// below are decided by the compiler: `iload, iload, iadd, istore` never touches the stack's memory.
#ifndef VM_STACK_INTERPRETER_OPERANDS_H
#define VM_STACK_INTERPRETER_OPERANDS_H

#include "runtime/exec/step.h"

static ALWAYS_INLINE void store_operand(Step *step, Operand operand)
{
    slots_store(step->top, operand.width, operand.bits);
    step->top += operand.width;
}

// An op that may have to be tried again spills first, so that the next try finds its operands.
static ALWAYS_INLINE void step_spill(Step *step)
{
    if (step->held >= 3)
        store_operand(step, step->third);
    if (step->held >= 2)
        store_operand(step, step->second);
    if (step->held >= 1)
        store_operand(step, step->first);
    step->held = 0;
}

static ALWAYS_INLINE Access operand_place(const Step *step, const Slot *operand, Width width)
{
    return frame_place(PLACE_OPERAND, operand - frame_operands(step->frame), width);
}

static ALWAYS_INLINE Flow push(Step *step, Width width, uint64_t bits)
{
    Operand operand = {width == WIDE ? bits : (Slot)bits, width};
    if (step->report != NULL) {
        if (note_write(step, operand_place(step, step->top, width), operand.bits))
            slots_store(step->top, width, bits);
        step->top += width;
        return FLOW_NEXT;
    }
    if (step->held == 3)
        store_operand(step, step->third);
    else
        step->held++;
    step->third = step->second;
    step->second = step->first;
    step->first = operand;
    return FLOW_NEXT;
}

static ALWAYS_INLINE uint64_t pop(Step *step, Width width)
{
    if (step->held > 0 && step->first.width == width) {
        uint64_t bits = step->first.bits;
        step->first = step->second;
        step->second = step->third;
        step->held--;
        return bits;
    }
    step_spill(step); // dup2 and its kin take a long as two halves.
    step->top -= width;
    return note_read(step, operand_place(step, step->top, width), slots_load(step->top, width));
}

static ALWAYS_INLINE Ref pop_reference(Step *step)
{
    return (Ref)pop(step, NARROW);
}

static ALWAYS_INLINE int32_t pop_int(Step *step)
{
    return (int32_t)pop(step, NARROW);
}

// Pops a call's arguments but leaves them where they lie: they become the callee's first locals.
static ALWAYS_INLINE Slot *pop_arguments(Step *step, int32_t slots)
{
    step_spill(step);
    step->top -= slots;
    for (int32_t i = 0; step->report != NULL && i < slots; i++)
        note_read(step, operand_place(step, step->top + i, NARROW), step->top[i]);
    return step->top;
}

static ALWAYS_INLINE void step_begin(Step *step)
{
    step->held = 0;
}

// The depth at each instruction is known from type flow, so a frame need not store it.
static ALWAYS_INLINE void step_load(Step *step, const Thread *thread)
{
    (void)thread;
    const Code *code = step->machine->cache->routines_by_id[step->frame->method_id]->code;
    step->top = frame_operands(step->frame) + code->instructions[step->op->index].depth;
}

static ALWAYS_INLINE void step_save(const Step *step, Thread *thread)
{
    (void)step, (void)thread;
}

#endif
