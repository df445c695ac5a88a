#include "sim/program/folding.h"

#include "sim/program/java_tokens.h"
#include "vm-stack/opcodes.h"

#include <string.h>

typedef struct {
    const char *sign;
    uint8_t first_opcode, last_opcode;
} Operator;

static const Operator operators[] = {
    {"+", JVM_iadd, JVM_dadd},     {"-", JVM_isub, JVM_dsub}, {"*", JVM_imul, JVM_dmul},
    {"/", JVM_idiv, JVM_ddiv},     {"%", JVM_irem, JVM_drem}, {"<<", JVM_ishl, JVM_lshl},
    {">>", JVM_ishr, JVM_lshr},    {"&", JVM_iand, JVM_land}, {"|", JVM_ior, JVM_lor},
    {">>>", JVM_iushr, JVM_lushr}, {"^", JVM_ixor, JVM_lxor},
};

// A literal, a name in capitals such as MAX_VALUE, or a variable that was declared final.
static bool is_constant(const Tokens *tokens, const Token *token)
{
    if (token->kind != TOKEN_WORD)
        return token->kind == TOKEN_NUMBER || token->kind == TOKEN_QUOTED;
    if (token->length > 1 &&
        (int)strspn(token->start, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_") == token->length)
        return true;
    bool is_final = false;
    for (const Token *earlier = tokens->items; earlier < token; earlier++) {
        is_final = token_is(earlier, "final") || (is_final && !token_is(earlier, "; )"));
        if (is_final && token_is(earlier + 1, "=") && earlier->length == token->length &&
            memcmp(earlier->start, token->start, (size_t)token->length) == 0)
            return true;
    }
    return false;
}

static bool joins_constants(const Tokens *tokens, const Token *sign)
{
    const Token *right = sign + 1;
    while (token_is(right, "( -"))
        right++;
    return is_constant(tokens, sign - 1) && is_constant(tokens, right);
}

// How often the source uses the operator, or 0 if it never does so between constants.
static uint64_t count_in_source(const Tokens *tokens, const Operator *operation)
{
    uint64_t count = 0;
    bool may_fold = false;
    for (const Token *token = tokens->items + 1; token < tokens->items + tokens->count; token++) {
        bool follows_value = token[-1].kind != TOKEN_SIGN || token_is(token - 1, ") ]");
        if (!token_is(token, operation->sign) || !follows_value || token_is(token + 1, "="))
            continue;
        count++;
        may_fold = may_fold || joins_constants(tokens, token);
    }
    return may_fold ? count : 0;
}

static uint64_t count_in_code(const Code *code, const Operator *operation)
{
    uint64_t count = 0;
    for (uint32_t i = 0; code != NULL && i < code->count; i++) {
        uint8_t opcode = code->instructions[i].opcode;
        count += opcode >= operation->first_opcode && opcode <= operation->last_opcode;
        // One call site may do any number of string +, so after one we cannot tell.
        if (opcode == JVM_invokedynamic && operation->first_opcode == JVM_iadd)
            return UINT32_MAX;
    }
    return count;
}

static uint64_t count_in_classes(ClassTable *table, ClassList classes, const Operator *operation)
{
    uint64_t count = 0;
    for (size_t i = 0; i < classes.count; i++)
        for (uint32_t j = 0; j < classes.items[i]->method_count; j++) {
            const Method *method = &classes.items[i]->methods[j];
            if (method->body_offset != 0)
                count += count_in_code(class_table_code(table, method, CORE_STACK, &(Error){0}),
                                       operation);
        }
    return count;
}

bool javac_has_folded(const char *source, ClassTable *table, ClassList classes)
{
    Tokens tokens = java_tokens(source);
    bool has_folded = false;
    for (size_t i = 0; i < COUNT_OF(operators) && !has_folded; i++)
        has_folded = count_in_source(&tokens, &operators[i]) >
                     count_in_classes(table, classes, &operators[i]);
    VECTOR_FREE(&tokens);
    return has_folded;
}
