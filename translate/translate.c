#include "translate/translate.h"

#include "translate/emit/emit.h"
#include "translate/emit/registers.h"
#include "translate/lower/lower.h"
#include "translate/optimise/flow.h"
#include "translate/optimise/passes.h"
#include "vm-register/code.h"

// Two things help or harm by turns once a frame outgrows the low registers. Such a method is
// drafted each way, and the shortest draft wins.
typedef struct {
    bool shares_freely; // Else it shares only as many constants as surely fit.
    bool copies_parameters;
} Plan;

static const Plan plans[] = {{true, false}, {false, false}, {true, true}, {false, true}};

// A longer method is most likely a table that is built once, and not worth a second draft.
enum { MAX_REDRAFTED_INSTRUCTIONS = 3000 };

static uint32_t jvm_frame_slots(const Code *jvm_code)
{
    return jvm_code->slot_count + jvm_code->max_stack;
}

static uint32_t registers_for_constants(const Code *jvm_code, Plan plan)
{
    uint32_t slots = jvm_frame_slots(jvm_code);
    if (plan.shares_freely)
        return MAX_REGISTERS;
    return slots >= LOW_REGISTERS ? 0 : (uint32_t)min_u64(slots, LOW_REGISTERS - slots);
}

static bool make_draft(Draft *draft, Plan plan, Error *error)
{
    if (!lower_method(draft, error))
        return false;
    flow_remove_unreached(draft);
    dead_code_remove(draft);
    choices_shorten(draft);
    dead_code_remove(draft);
    jumps_shorten(draft);
    jumps_thread(draft);
    if (plan.shares_freely)
        loops_hoist_constants(draft);
    constants_share(draft, registers_for_constants(draft->source, plan));
    webs_split(draft);
    dead_code_remove(draft);
    moves_coalesce(draft);
    jumps_shorten(draft);
    if (plan.copies_parameters)
        registers_copy_parameters(draft);
    registers_assign(draft);
    return true;
}

// A frame is charged to its thread at its JVM size, so it should not be much larger than that.
static bool frame_is_too_large(const Draft *draft)
{
    return draft->register_count > 2 * jvm_frame_slots(draft->source) + 2;
}

static bool is_better(const Draft *draft, const Draft *other)
{
    if (frame_is_too_large(draft) != frame_is_too_large(other))
        return frame_is_too_large(other);
    return draft_length(draft) + draft->staging_moves < draft_length(other) + other->staging_moves;
}

static bool could_be_better(const Draft *draft)
{
    return frame_is_too_large(draft) ||
           (draft->register_count > LOW_REGISTERS && draft->staging_moves > 0 &&
            draft->source->count <= MAX_REDRAFTED_INSTRUCTIONS);
}

static bool make_best_draft(Draft *best, Error *error)
{
    if (!make_draft(best, plans[0], error))
        return false;
    for (size_t i = 1; i < COUNT_OF(plans) && could_be_better(best); i++) {
        Draft draft = draft_create(best->table, best->source);
        if (make_draft(&draft, plans[i], error) && is_better(&draft, best)) {
            draft_free(best);
            *best = draft;
        } else {
            draft_free(&draft);
        }
    }
    return best->register_count <= MAX_REGISTERS || draft_refuse(best, error);
}

const Code *translate_method(ClassTable *table, const Code *jvm_code, Error *error)
{
    Draft draft = draft_create(table, jvm_code);
    Code *code = make_best_draft(&draft, error) ? emit_code(&draft) : NULL;
    draft_free(&draft);
    return code != NULL && register_code_finish(table, code, error) ? code : NULL;
}
