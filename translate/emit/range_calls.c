// A call with more than five words of arguments needs them in consecutive registers. These calls
// choose first, so that an argument which is worked out just for the call is born in its place.
// Any other is moved there.
#include "translate/emit/registers.h"

// The parameters have no registers yet, but their order is known.
static bool passes_parameters_on(const Draft *draft, const Operation *call)
{
    uint32_t slot = draft_value(draft, call->operands[0])->parameter_slot;
    for (uint32_t i = 0; i < call->operand_count; i++) {
        const ValueInfo *value = draft_value(draft, call->operands[i]);
        if (!value->is_parameter || value->parameter_slot != slot)
            return false;
        slot += value_width(value);
    }
    return true;
}

// One that outlived the call would be in the way of the next.
static bool can_settle(const Occupancy *occupancy, const ValueInfo *value, uint32_t place,
                       Span call)
{
    return value->home == NO_REGISTER && !value->is_parameter &&
           value->spans[value->span_count - 1].end == call.end &&
           occupancy_allows(occupancy, place, claim_of(value));
}

// How many moves a range that starts at `place` would take, or UINT32_MAX if it is not free.
static uint32_t count_moves(const Draft *draft, const Occupancy *occupancy, uint32_t index,
                            uint32_t place)
{
    const Operation *call = draft_at(draft, index);
    Span moment = span_of_moment(moment_before(index));
    uint32_t moves = 0;
    for (uint32_t i = 0; i < call->operand_count; i++) {
        const ValueInfo *value = draft_value(draft, call->operands[i]);
        if (value->home != place && !can_settle(occupancy, value, place, moment)) {
            if (!occupancy_allows(occupancy, place, (Claim){&moment, 1, value_width(value)}))
                return UINT32_MAX;
            moves++;
        }
        place += value_width(value);
    }
    return moves;
}

static uint32_t choose_range(const Draft *draft, const Occupancy *occupancy, uint32_t index,
                             uint32_t lowest)
{
    uint32_t best = lowest;
    uint32_t fewest = UINT32_MAX;
    for (uint32_t place = lowest; place <= occupancy->rows.count && fewest > 0; place++) {
        uint32_t moves = count_moves(draft, occupancy, index, place);
        if (moves < fewest) {
            best = place;
            fewest = moves;
        }
    }
    return best;
}

static void take_range(Draft *draft, Occupancy *occupancy, uint32_t index, uint32_t place)
{
    Operation *call = draft_at(draft, index);
    Span moment = span_of_moment(moment_before(index));
    call->operand_registers = arena_allocate(&draft->arena, call->operand_count, sizeof(uint32_t));
    for (uint32_t i = 0; i < call->operand_count; i++) {
        ValueInfo *value = draft_value(draft, call->operands[i]);
        if (can_settle(occupancy, value, place, moment)) {
            value->home = place;
            occupancy_take(occupancy, place, claim_of(value));
        }
        occupancy_take(occupancy, place, (Claim){&moment, 1, value_width(value)});
        call->operand_registers[i] = place;
        place += value_width(value);
    }
}

void range_calls_place(Draft *draft, Occupancy *occupancy, uint32_t lowest)
{
    for (uint32_t i = 0; i < draft_length(draft); i++) {
        const Operation *call = draft_at(draft, i);
        if (operation_has_arguments(call) &&
            operation_argument_words(draft, call) > MAX_LIST_ARGUMENTS &&
            !passes_parameters_on(draft, call))
            take_range(draft, occupancy, i, choose_range(draft, occupancy, i, lowest));
    }
}
