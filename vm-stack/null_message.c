// To say what was null, we need the instruction that pushed it, and those that pushed that one's
// operands in turn. A small flow analysis finds them. Programs can print the message, so the
// analysis sees exactly what HotSpot's does: it sweeps forward, and stops on reaching the fault.
#include "vm-stack/null_message.h"

#include "runtime/classes/descriptor.h"
#include "vm-stack/opcodes.h"

#include <string.h>

enum {
    MAX_DETAIL = 5, // Steps of a.b.c.d.e
    MAX_WORK = 1 << 20,
    TRACKED_LOCALS = 64,
};

// What is known before one instruction.
typedef struct {
    uint32_t *pushers; // For each operand. NO_INSTRUCTION where paths disagree.
    uint64_t assigned; // A bit for each local that no longer holds its argument.
} Origins;

typedef struct {
    const Code *code;
    Text *message;
    Arena arena;
    Origins *before; // By instruction. `pushers` is NULL until it is reached.
    bool has_grown;
    uint64_t work;
} Tracer;

static StackGroup group_of(const Instruction *instruction)
{
    return stack_opcodes[instruction->opcode].group;
}

static uint32_t pushed_slots(const Instruction *instruction)
{
    const char *types = stack_opcodes[instruction->opcode].types;
    if (instruction->opcode == JVM_checkcast) // The value passes through it.
        return 0;
    if (*types != '\0') {
        char last = types[strlen(types) - 1];
        return last == ':' ? 0 : letter_slots(last);
    }
    if (group_of(instruction) == JVM_GROUP_CALL)
        return letter_slots(*descriptor_result(instruction->link->descriptor));
    if (instruction->use == USE_GET_FIELD || instruction->use == USE_GET_STATIC)
        return letter_slots(*instruction->link->descriptor);
    if (group_of(instruction) == JVM_GROUP_FIELD || instruction->opcode == JVM_ret)
        return 0;
    return instruction->opcode == JVM_ldc2_w ? 2 : 1;
}

static void arrive(Tracer *tracer, uint32_t index, Origins *arriving)
{
    Origins *known = &tracer->before[index];
    uint32_t depth = tracer->code->instructions[index].depth;
    if (known->pushers == NULL) {
        known->pushers = arena_copy(&tracer->arena, arriving->pushers, depth, sizeof(uint32_t));
        tracer->has_grown = true;
    }
    for (uint32_t i = 0; i < depth; i++)
        if (known->pushers[i] != arriving->pushers[i])
            known->pushers[i] = arriving->pushers[i] = NO_INSTRUCTION;
    arriving->assigned |= known->assigned;
    known->assigned = arriving->assigned;
    tracer->work += depth;
}

static void shuffle(const Instruction *instruction, const uint32_t *before, uint32_t *after)
{
    const char *pattern = stack_opcodes[instruction->opcode].types;
    size_t taken = strcspn(pattern, ":");
    size_t base = instruction->depth - taken;
    for (size_t i = 0; pattern[taken + 1 + i] != '\0'; i++)
        after[base + i] = before[base + (size_t)(pattern[taken + 1 + i] - 'a')];
}

static void trace_instruction(Tracer *tracer, uint32_t index, uint32_t *scratch)
{
    const Instruction *instruction = &tracer->code->instructions[index];
    bool stops = instruction->flags & INSTRUCTION_STOPS;
    bool jumps = instruction->flags & INSTRUCTION_JUMPS;
    if (stops && !jumps)
        return;
    Origins after = {scratch, tracer->before[index].assigned};
    memcpy(scratch, tracer->before[index].pushers, instruction->depth * sizeof *scratch);
    uint32_t depth = tracer->code->instructions[jumps ? instruction->target : index + 1].depth;
    if (group_of(instruction) == JVM_GROUP_SHUFFLE)
        shuffle(instruction, tracer->before[index].pushers, scratch);
    else
        for (uint32_t i = depth - pushed_slots(instruction); i < depth; i++)
            scratch[i] = index;
    if (group_of(instruction) == JVM_GROUP_STORE && instruction->a < TRACKED_LOCALS) {
        uint64_t slot_bits = instruction->depth - depth == 2 ? 3 : 1;
        after.assigned |= slot_bits << instruction->a;
    }

    if (!stops)
        arrive(tracer, index + 1, &after);
    if (jumps)
        arrive(tracer, instruction->target, &after);
    for (uint32_t i = 0; i < instruction->count; i++)
        arrive(tracer, instruction->cases[i].target, &after);
}

static void trace_until(Tracer *tracer, uint32_t fault)
{
    const Code *code = tracer->code;
    uint32_t *scratch = arena_allocate(&tracer->arena, code->max_stack, sizeof *scratch);
    Origins start = {scratch, 0};
    scratch[0] = NO_INSTRUCTION; // A handler's exception, which no instruction pushed.
    arrive(tracer, 0, &start);
    for (uint32_t i = 0; i < code->handler_count; i++)
        if (code->instructions[code->handlers[i].target].flags & INSTRUCTION_REACHED)
            arrive(tracer, code->handlers[i].target, &start);
    while (tracer->has_grown) {
        tracer->has_grown = false;
        for (uint32_t index = 0; index < code->count; index++) {
            bool is_reached = tracer->before[index].pushers != NULL;
            if ((is_reached && index == fault) || tracer->work++ > MAX_WORK)
                return;
            if (is_reached)
                trace_instruction(tracer, index, scratch);
        }
    }
}

static void add_class(Text *message, Symbol name)
{
    if (strcmp(name, "java/lang/Object") == 0 || strcmp(name, "java/lang/String") == 0)
        text_add_class_name(message, name, NAME_SHORT);
    else
        text_add_binary_name(message, name);
}

// Among parameters, HotSpot shortens every name that only begins like those two.
static bool is_shortened(const char *type)
{
    type += strspn(type, "[");
    return string_starts_with(type, "Ljava/lang/Object") ||
           string_starts_with(type, "Ljava/lang/String");
}

static void add_method(Text *message, const Link *link)
{
    const char *first = link->descriptor + 1;
    add_class(message, link->class_name);
    text_printf(message, ".%s(", link->name);
    for (const char *type = first; *type != ')'; type = descriptor_skip(type)) {
        text_add(message, type == first ? "" : ", ");
        text_add_type(message, type, is_shortened(type) ? NAME_SHORT : NAME_QUALIFIED);
    }
    text_add_char(message, ')');
}

// From 1, or 0 when the local is no parameter.
static uint32_t parameter_number(const Method *method, uint32_t local)
{
    uint32_t end = !method_is_static(method);
    uint32_t number = 1;
    for (const char *type = method->descriptor + 1; *type != ')'; type = descriptor_skip(type)) {
        end += letter_slots(*type);
        if (local < end)
            return number;
        number++;
    }
    return 0;
}

static void add_local(const Tracer *tracer, uint32_t load, uint32_t user)
{
    const Method *method = tracer->code->method;
    uint32_t local = (uint32_t)tracer->code->instructions[load].a;
    const Variable *variable = code_variable(tracer->code, load, local);
    if (variable == NULL && load > 0) // HotSpot takes a variable's range to include its end.
        variable = code_variable(tracer->code, load - 1, local);
    bool is_untouched = local < TRACKED_LOCALS && !(tracer->before[user].assigned >> local & 1);
    if (variable != NULL)
        text_add(tracer->message, variable->name);
    else if (is_untouched && local == 0 && !method_is_static(method))
        text_add(tracer->message, "this");
    else if (is_untouched && parameter_number(method, local) != 0)
        text_printf(tracer->message, "<parameter%u>", parameter_number(method, local));
    else
        text_printf(tracer->message, "<local%u>", local);
}

// `above` is how many slots lie on top of the operand.
static uint32_t pusher_of(const Tracer *tracer, uint32_t user, uint32_t above)
{
    const uint32_t *pushers = tracer->before[user].pushers;
    uint32_t depth = tracer->code->instructions[user].depth;
    return pushers == NULL ? NO_INSTRUCTION : pushers[depth - 1 - above];
}

static bool is_plain_call(const Instruction *instruction)
{
    return group_of(instruction) == JVM_GROUP_CALL && instruction->opcode != JVM_invokedynamic;
}

static bool add_operand(Tracer *tracer, uint32_t user, uint32_t above, int detail);

static void add_element(Tracer *tracer, uint32_t load, int detail)
{
    if (!add_operand(tracer, load, 1, detail - 1))
        text_add(tracer->message, "<array>");
    text_add_char(tracer->message, '[');
    if (!add_operand(tracer, load, 0, detail))
        text_add(tracer->message, "...");
    text_add_char(tracer->message, ']');
}

// Writes the expression that gave an operand, or gives false when there is no saying.
static bool add_operand(Tracer *tracer, uint32_t user, uint32_t above, int detail)
{
    enum { MAX_MESSAGE_BYTES = 4096 }; // Indices nest without using up any detail.
    uint32_t index = pusher_of(tracer, user, above);
    Text *message = tracer->message;
    if (detail <= 0 || index == NO_INSTRUCTION || message->length > MAX_MESSAGE_BYTES)
        return false;
    const Instruction *pusher = &tracer->code->instructions[index];
    const char *types = stack_opcodes[pusher->opcode].types;
    if (group_of(pusher) == JVM_GROUP_LOAD) {
        add_local(tracer, index, user);
    } else if (pusher->opcode == JVM_aconst_null) {
        text_add(message, "null");
    } else if (group_of(pusher) == JVM_GROUP_CONSTANT && strcmp(types, ":I") == 0) {
        text_printf(message, "%d", (int32_t)pusher->constant);
    } else if (pusher->opcode == JVM_iaload || pusher->opcode == JVM_aaload) {
        add_element(tracer, index, detail);
    } else if (pusher->opcode == JVM_getstatic) {
        add_class(message, pusher->link->class_name);
        text_printf(message, ".%s", pusher->link->name);
    } else if (pusher->opcode == JVM_getfield) {
        text_add(message, add_operand(tracer, index, 0, detail - 1) ? "." : "");
        text_add(message, pusher->link->name);
    } else if (is_plain_call(pusher)) {
        add_method(message, pusher->link);
    } else {
        return false;
    }
    return true;
}

static void add_cause(const Code *code, uint32_t fault, uint32_t above, Text *message)
{
    Text expression = {0};
    Tracer tracer = {.code = code, .message = &expression};
    tracer.before = arena_allocate(&tracer.arena, code->count, sizeof(Origins));
    trace_until(&tracer, fault);
    if (add_operand(&tracer, fault, above, MAX_DETAIL)) {
        bool is_result = is_plain_call(&code->instructions[pusher_of(&tracer, fault, above)]);
        text_printf(message, " because %s\"%s\" is null", is_result ? "the return value of " : "",
                    text_string(&expression));
    }
    text_free(&expression);
    arena_free(&tracer.arena);
}

static const char *element_word(uint8_t opcode)
{
    char letter = stack_element_letter(opcode);
    if (letter == 'L')
        return "object";
    return letter == 'B' ? "byte/boolean" : letter_keyword(letter);
}

// Says what failed, and gives how many slots lie above the null; or -1 if no null can fail it.
static int32_t add_action(Text *message, const Instruction *fault)
{
    switch (fault->opcode) {
    case JVM_arraylength: text_add(message, "Cannot read the array length"); return 0;
    case JVM_athrow: text_add(message, "Cannot throw exception"); return 0;
    case JVM_monitorenter: text_add(message, "Cannot enter synchronized block"); return 0;
    case JVM_monitorexit: text_add(message, "Cannot exit synchronized block"); return 0;
    case JVM_getfield:
        text_printf(message, "Cannot read field \"%s\"", fault->link->name);
        return 0;
    case JVM_putfield:
        text_printf(message, "Cannot assign field \"%s\"", fault->link->name);
        return (int32_t)letter_slots(*fault->link->descriptor);
    default: break;
    }
    if (group_of(fault) == JVM_GROUP_ARRAY_LOAD) {
        text_printf(message, "Cannot load from %s array", element_word(fault->opcode));
        return 1;
    }
    if (group_of(fault) == JVM_GROUP_ARRAY_STORE) {
        text_printf(message, "Cannot store to %s array", element_word(fault->opcode));
        return 1 + (int32_t)letter_slots(stack_element_letter(fault->opcode));
    }
    if (group_of(fault) != JVM_GROUP_CALL || fault->use == USE_CALL_STATIC ||
        *fault->link->name == '<')
        return -1;
    text_add(message, "Cannot invoke \"");
    add_method(message, fault->link);
    text_add_char(message, '"');
    return (int32_t)descriptor_parameter_slots(fault->link->descriptor);
}

void stack_describe_null(const Code *code, uint32_t index, Text *message)
{
    if (code->source != NULL) {
        index = code->instructions[index].origin;
        code = code->source;
    }
    // HotSpot hides the frames of generated classes, and says nothing of what happens in them.
    if (code->core != CORE_STACK || index >= code->count || code->method->owner->host != NULL)
        return;
    int32_t above = add_action(message, &code->instructions[index]);
    if (above >= 0)
        add_cause(code, index, (uint32_t)above, message);
}
