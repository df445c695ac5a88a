#include "runtime/classes/literal_text.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_DIGITS = 17 }; // Enough to tell any two doubles apart.

// The value is d.ddd x 10^exponent.
typedef struct {
    char digits[MAX_DIGITS + 1];
    int exponent;
} Decimal;

// The fewest digits, and at least two, that read back as the same number (Double.toString).
static Decimal shortest_decimal(double magnitude, bool is_float)
{
    char printed[MAX_DIGITS + 16];
    for (int decimals = 1; decimals < MAX_DIGITS; decimals++) {
        snprintf(printed, sizeof printed, "%.*e", decimals, magnitude);
        if ((is_float ? strtof(printed, NULL) : strtod(printed, NULL)) == magnitude)
            break;
    }
    Decimal decimal = {0};
    const char *cursor = printed;
    for (size_t count = 0; *cursor != 'e'; cursor++)
        if (*cursor >= '0' && *cursor <= '9')
            decimal.digits[count++] = *cursor;
    decimal.exponent = (int)strtol(cursor + 1, NULL, 10);
    if (strcmp(decimal.digits + 1, "0") == 0)
        decimal.digits[1] = '\0';
    return decimal;
}

static void add_with_point(Text *text, const char *digits, int whole_digits)
{
    for (int i = 0; i < whole_digits; i++)
        text_add_char(text, (char)(*digits != '\0' ? *digits++ : '0'));
    text_add(text, whole_digits > 0 ? "." : "0.");
    for (int i = whole_digits; i < 0; i++)
        text_add_char(text, '0');
    text_add(text, *digits != '\0' ? digits : "0");
}

static void add_floating(Text *text, double value, bool is_float)
{
    if (signbit(value) && !isnan(value))
        text_add_char(text, '-');
    if (!isfinite(value)) {
        text_add(text, isnan(value) ? "NaN" : "Infinity");
        return;
    }
    Decimal decimal = shortest_decimal(fabs(value), is_float);
    bool is_plain = decimal.exponent >= -3 && decimal.exponent < 7;
    add_with_point(text, decimal.digits, is_plain ? decimal.exponent + 1 : 1);
    if (!is_plain)
        text_printf(text, "E%d", decimal.exponent);
}

// Controls, lone surrogates, and what cannot be seen or would turn the line around.
static bool needs_escape(uint32_t code_point)
{
    return code_point < 0x20 || (code_point >= 0x7f && code_point <= 0x9f) ||
           (code_point >= 0x200b && code_point <= 0x200f) ||
           (code_point >= 0x2028 && code_point <= 0x202e) ||
           (code_point >= 0x2060 && code_point <= 0x206f) ||
           (code_point >= 0xd800 && code_point <= 0xdfff) || code_point == 0xfeff ||
           code_point == 0xfffe || code_point == 0xffff;
}

static void add_escaped(Text *text, uint32_t code_point, char quote)
{
    static const char letters[] = {
        ['\b'] = 'b', ['\t'] = 't', ['\n'] = 'n', ['\f'] = 'f', ['\r'] = 'r'};
    if (code_point == '\\' || code_point == (uint32_t)quote)
        text_printf(text, "\\%c", (char)code_point);
    else if (code_point < COUNT_OF(letters) && letters[code_point] != 0)
        text_printf(text, "\\%c", letters[code_point]);
    else if (needs_escape(code_point))
        text_printf(text, "\\u%04x", code_point);
    else
        text_add_code_point(text, code_point);
}

void text_add_primitive(Text *text, char letter, uint64_t bits)
{
    union {
        uint32_t bits;
        float value;
    } narrow = {(uint32_t)bits};
    union {
        uint64_t bits;
        double value;
    } wide = {bits};
    switch (letter) {
    case 'Z': text_add(text, narrow.bits != 0 ? "true" : "false"); break;
    case 'B': text_printf(text, "%d", (int8_t)bits); break;
    case 'S': text_printf(text, "%d", (int16_t)bits); break;
    case 'J': text_printf(text, "%" PRId64, (int64_t)bits); break;
    case 'F': add_floating(text, narrow.value, true); break;
    case 'D': add_floating(text, wide.value, false); break;
    case 'C':
        text_add_char(text, '\'');
        add_escaped(text, (uint16_t)bits, '\'');
        text_add_char(text, '\'');
        break;
    default: text_printf(text, "%" PRId32, (int32_t)bits);
    }
}

static bool is_surrogate_pair(uint16_t high, uint16_t low)
{
    return (high & 0xfc00) == 0xd800 && (low & 0xfc00) == 0xdc00;
}

void text_add_quoted_units(Text *text, const uint16_t *units, size_t count, size_t limit)
{
    size_t shown = min_u64(count, limit);
    text_add_char(text, '"');
    for (size_t i = 0; i < shown; i++) {
        uint32_t code_point = units[i];
        if (i + 1 < shown && is_surrogate_pair(units[i], units[i + 1]))
            code_point = 0x10000 + ((code_point & 0x3ff) << 10 | (units[++i] & 0x3ff));
        add_escaped(text, code_point, '"');
    }
    text_add(text, shown < count ? "...\"" : "\"");
}

void text_add_quoted_symbol(Text *text, Symbol symbol, size_t limit)
{
    uint16_t *units = allocate(strlen(symbol), sizeof *units);
    size_t count = 0;
    while (*symbol != '\0')
        units[count++] = symbol_next_unit(&symbol);
    text_add_quoted_units(text, units, count, limit);
    free(units);
}
