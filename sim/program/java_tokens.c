#include "sim/program/java_tokens.h"

#include "runtime/base/text.h"

#include <ctype.h>
#include <string.h>

static bool is_word_byte(char byte)
{
    return (uint8_t)byte >= 0x80 || isalnum((uint8_t)byte) || byte == '_' || byte == '$';
}

static const char *skip_blanks(const char *at)
{
    for (;;) {
        at += strspn(at, " \t\n\r\f");
        if (strncmp(at, "//", 2) == 0) {
            at += strcspn(at, "\n");
        } else if (strncmp(at, "/*", 2) == 0) {
            const char *end = strstr(at + 2, "*/");
            at = end == NULL ? at + strlen(at) : end + 2;
        } else {
            return at;
        }
    }
}

static const char *skip_quoted(const char *start)
{
    size_t quote_length = strncmp(start, "\"\"\"", 3) == 0 ? 3 : 1;
    const char *at = start + quote_length;
    while (*at != '\0' && (*at != '\n' || quote_length == 3)) {
        if (strncmp(at, start, quote_length) == 0)
            return at + quote_length;
        at += at[0] == '\\' && at[1] != '\0' ? 2 : 1;
    }
    return at;
}

static const char *skip_number(const char *start)
{
    const char *exponents = start[1] == 'x' || start[1] == 'X' ? "pP" : "eE";
    const char *at = start + 1;
    while (is_word_byte(*at) || *at == '.' ||
           ((*at == '+' || *at == '-') && strchr(exponents, at[-1]) != NULL))
        at++;
    return at;
}

static const char *skip_sign(const char *at)
{
    static const char *const long_signs[] = {">>>", ">>", "<<", "++", "--", "&&", "||", "->"};
    for (size_t i = 0; i < COUNT_OF(long_signs); i++)
        if (string_starts_with(at, long_signs[i]))
            return at + strlen(long_signs[i]);
    return at + 1;
}

static Token read_token(const char *start)
{
    const char *end = start;
    TokenKind kind = TOKEN_END;
    if (isdigit((uint8_t)start[0]) || (start[0] == '.' && isdigit((uint8_t)start[1]))) {
        kind = TOKEN_NUMBER;
        end = skip_number(start);
    } else if (is_word_byte(*start)) {
        kind = TOKEN_WORD;
        while (is_word_byte(*end))
            end++;
    } else if (*start == '"' || *start == '\'') {
        kind = TOKEN_QUOTED;
        end = skip_quoted(start);
    } else if (*start != '\0') {
        kind = TOKEN_SIGN;
        end = skip_sign(start);
    }
    return (Token){kind, start, (int)(end - start), 0};
}

Tokens java_tokens(const char *source)
{
    Tokens tokens = {0};
    for (int depth = 0;;) {
        Token token = read_token(skip_blanks(source));
        depth -= depth > 0 && token_is(&token, ") ] }");
        token.depth = depth;
        depth += token_is(&token, "( [ {");
        VECTOR_PUSH(&tokens, token);
        if (token.kind == TOKEN_END)
            return tokens;
        source = token.start + token.length;
    }
}

bool token_is(const Token *token, const char *choices)
{
    while (*choices != '\0') {
        size_t length = strcspn(choices, " ");
        if (length == (size_t)token->length && memcmp(choices, token->start, length) == 0)
            return true;
        choices += length + (choices[length] == ' ');
    }
    return false;
}

const char *token_text(Arena *arena, const Token *token)
{
    return arena_printf(arena, "%.*s", token->length, token->start);
}

bool token_declares_type(const Token *token)
{
    if (token_is(token, "record")) // It is also a good name for a variable.
        return token[1].kind == TOKEN_WORD && token_is(&token[2], "( <");
    return token_is(token, "class interface enum") && token[1].kind == TOKEN_WORD;
}
