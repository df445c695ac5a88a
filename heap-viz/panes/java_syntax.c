#include "heap-viz/panes/java_syntax.h"

#include "runtime/base/text.h"

#include <ctype.h>
#include <string.h>

static const char keywords[] =
    " abstract assert boolean break byte case catch char class continue default do double else enum"
    " extends final finally float for if implements import instanceof int interface long native new"
    " package permits private protected public record return sealed short static super switch"
    " synchronized this throw throws transient try var void volatile while yield ";

static bool is_word_byte(char byte)
{
    return isalnum((unsigned char)byte) || byte == '_' || byte == '$' || (byte & 0x80) != 0;
}

static bool is_listed(const char *list, const char *word, size_t length)
{
    char padded[16] = " ";
    if (length + 3 > sizeof padded)
        return false;
    memcpy(padded + 1, word, length);
    padded[length + 1] = ' ';
    return strstr(list, padded) != NULL;
}

static Style next_word(const char **cursor)
{
    const char *word = *cursor;
    while (is_word_byte(**cursor))
        ++*cursor;
    size_t length = (size_t)(*cursor - word);
    if (isdigit((unsigned char)*word) || is_listed(" true false null ", word, length))
        return ROLE_LITERAL;
    return is_listed(keywords, word, length) ? ROLE_KEYWORD : ROLE_PLAIN;
}

static void skip_quoted(const char **cursor)
{
    char quote = *(*cursor)++;
    while (**cursor != '\0' && **cursor != quote)
        *cursor += (*cursor)[0] == '\\' && (*cursor)[1] != '\0' ? 2 : 1;
    *cursor += **cursor == quote;
}

static Style skip_block(const char **cursor, SyntaxState *state)
{
    bool is_comment = *state == SYNTAX_COMMENT;
    const char *closer = is_comment ? "*/" : "\"\"\"";
    const char *end = strstr(*cursor, closer);
    *cursor = end == NULL ? strchr(*cursor, '\0') : end + strlen(closer);
    if (end != NULL)
        *state = SYNTAX_CODE;
    return is_comment ? ROLE_QUIET : ROLE_LITERAL;
}

static bool accept(const char **cursor, const char *opener)
{
    if (!string_starts_with(*cursor, opener))
        return false;
    *cursor += strlen(opener);
    return true;
}

Style java_next_token(const char **cursor, SyntaxState *state)
{
    if (*state == SYNTAX_CODE && accept(cursor, "/*"))
        *state = SYNTAX_COMMENT;
    if (*state == SYNTAX_CODE && accept(cursor, "\"\"\""))
        *state = SYNTAX_TEXT_BLOCK;
    if (*state != SYNTAX_CODE)
        return skip_block(cursor, state);
    if (accept(cursor, "//")) {
        *cursor = strchr(*cursor, '\0');
        return ROLE_QUIET;
    }
    if (**cursor == '"' || **cursor == '\'') {
        skip_quoted(cursor);
        return ROLE_LITERAL;
    }
    if (is_word_byte(**cursor))
        return next_word(cursor);
    ++*cursor;
    return ROLE_PLAIN;
}
