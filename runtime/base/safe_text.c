#include "runtime/base/safe_text.h"

#include <string.h>

static uint32_t next_sequence(const char **cursor, const char *end)
{
    static const uint32_t least[] = {0, 0x80, 0x800, 0x10000};
    const uint8_t *bytes = (const uint8_t *)(*cursor)++;
    if (bytes[0] < 0x80)
        return bytes[0];
    int trailing = (bytes[0] >= 0xc0) + (bytes[0] >= 0xe0) + (bytes[0] >= 0xf0);
    if (trailing == 0 || bytes[0] > 0xf4 || end - *cursor < trailing)
        return NOT_A_CODE_POINT;
    uint32_t code_point = bytes[0] & (0x3fU >> trailing);
    for (int i = 1; i <= trailing; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return NOT_A_CODE_POINT;
        code_point = code_point << 6 | (bytes[i] & 0x3f);
    }
    bool is_modified_nul = code_point == 0 && trailing == 1;
    if ((code_point < least[trailing] && !is_modified_nul) || code_point > 0x10ffff)
        return NOT_A_CODE_POINT;
    *cursor += trailing;
    return code_point;
}

uint32_t utf8_next(const char **cursor, const char *end)
{
    uint32_t high = next_sequence(cursor, end);
    if (high < 0xd800 || high > 0xdfff)
        return high;
    const char *after = *cursor;
    uint32_t low = after < end ? next_sequence(&after, end) : 0;
    if (high > 0xdbff || low < 0xdc00 || low > 0xdfff)
        return NOT_A_CODE_POINT;
    *cursor = after;
    return 0x10000 + ((high - 0xd800) << 10) + (low - 0xdc00);
}

bool code_point_moves_text(uint32_t code_point)
{
    return (code_point >= 0x2028 && code_point <= 0x202e) ||
           (code_point >= 0x2066 && code_point <= 0x2069);
}

static void add_character(Text *text, uint32_t code_point)
{
    if (code_point < 0x20 || (code_point >= 0x7f && code_point < 0xa0))
        text_printf(text, "\\x%02x", code_point);
    else if (code_point_moves_text(code_point))
        text_printf(text, "\\u%04x", code_point);
    else
        text_add_code_point(text, code_point);
}

void text_add_safe(Text *text, const char *string)
{
    const char *end = string + strlen(string);
    while (string < end)
        add_character(text, utf8_next(&string, end));
}

void text_add_safe_lines(Text *text, const char *bytes, size_t count)
{
    const char *end = bytes + count;
    while (bytes < end) {
        uint32_t code_point = utf8_next(&bytes, end);
        if (code_point == '\n' || code_point == '\t')
            text_add_char(text, (char)code_point);
        else if (code_point != '\r' || bytes == end || *bytes != '\n')
            add_character(text, code_point);
    }
}
