#include "sim/lua/answer.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static bool is_digit(char character)
{
    return isdigit((unsigned char)character) != 0;
}

// A comma groups thousands only before exactly three digits: "1,5" is not fifteen.
static bool groups_thousands(const char *at)
{
    return *at == ',' && is_digit(at[1]) && is_digit(at[2]) && is_digit(at[3]) && !is_digit(at[4]);
}

bool answer_read_number(const char *answer, char digits[ANSWER_DIGITS])
{
    size_t length = 0;
    const char *at = answer + strspn(answer, " \t");
    if (*at == '-')
        digits[length++] = '-';
    at += *at == '-' || *at == '+';
    if (!is_digit(*at))
        return false;
    while (*at == '0' && is_digit(at[1]))
        at++;
    bool has_point = false;
    for (; length + 1 < ANSWER_DIGITS; at++) {
        if (is_digit(*at) || (*at == '.' && !has_point))
            digits[length++] = *at;
        else if (has_point || !groups_thousands(at))
            break;
        has_point |= *at == '.';
    }
    while (has_point && (digits[length - 1] == '0' || digits[length - 1] == '.'))
        has_point = digits[--length] != '.';
    digits[length] = '\0';
    if (strcmp(digits, "-0") == 0)
        memmove(digits, digits + 1, length);
    return at[strspn(at, " \t")] == '\0';
}

bool answer_is_number(const char *answer)
{
    char digits[ANSWER_DIGITS];
    return answer_read_number(answer, digits);
}

// Any run of spaces reads as one, and as none at the end.
static int next_letter(const char **cursor)
{
    // A word processor curls the quotes of a sheet.
    static const char *const curled[] = {"‘'", "’'", "“\"", "”\""};
    enum { CURLED_BYTES = 3 };
    for (size_t i = 0; i < COUNT_OF(curled); i++) {
        if (strncmp(*cursor, curled[i], CURLED_BYTES) == 0) {
            *cursor += CURLED_BYTES;
            return curled[i][CURLED_BYTES];
        }
    }
    if (!isspace((unsigned char)**cursor))
        return **cursor == '\0' ? 0 : tolower((unsigned char)*(*cursor)++);
    while (isspace((unsigned char)**cursor))
        ++*cursor;
    return **cursor == '\0' ? 0 : ' ';
}

static bool same_words(const char *a, const char *b)
{
    a += strspn(a, " \t");
    b += strspn(b, " \t");
    for (;;) {
        int letter = next_letter(&a);
        if (letter != next_letter(&b))
            return false;
        if (letter == 0)
            return true;
    }
}

bool answer_matches(const char *given, const char *wanted)
{
    char a[ANSWER_DIGITS], b[ANSWER_DIGITS];
    if (answer_read_number(given, a) && answer_read_number(wanted, b))
        return strcmp(a, b) == 0;
    return same_words(given, wanted);
}

int answer_choice(const char *given, const char *const *choices, uint32_t count)
{
    given += strspn(given, " \t");
    for (uint32_t i = 0; i < count; i++)
        if (tolower((unsigned char)*given) == (int)('a' + i) &&
            (given[1] == ')' || same_words(given + 1, "")))
            return (int)i;
    for (uint32_t i = 0; i < count; i++)
        if (answer_matches(given, choices[i]))
            return (int)i;
    return -1;
}
