#include "heap-viz/draw/glyph.h"

#include <wchar.h>

enum { REPLACEMENT = 0xfffd, CONTROL_PICTURES = 0x2400, DELETE_PICTURE = 0x2421 };

static uint32_t decode(const char **cursor)
{
    uint8_t lead = (uint8_t) * (*cursor)++;
    if (lead < 0x80)
        return lead;
    if (lead < 0xc0 || lead >= 0xf8)
        return REPLACEMENT;
    int trailing = 1 + (lead >= 0xe0) + (lead >= 0xf0);
    uint32_t code_point = lead & 0x3fU >> trailing;
    for (; trailing > 0; trailing--) {
        if ((**cursor & 0xc0) != 0x80)
            return REPLACEMENT;
        code_point = code_point << 6 | (*(*cursor)++ & 0x3f);
    }
    return code_point;
}

// Modified UTF-8 spells a supplementary character as its two surrogates.
static uint32_t join_surrogates(uint32_t high, const char **cursor)
{
    const char *after = *cursor;
    uint32_t low = *after == '\0' ? 0 : decode(&after);
    if (low < 0xdc00 || low > 0xdfff)
        return REPLACEMENT;
    *cursor = after;
    return 0x10000 + ((high - 0xd800) << 10) + (low - 0xdc00);
}

// These would reorder or break the rest of the line.
static bool steers_text(uint32_t c)
{
    return (c >= 0x80 && c < 0xa0) || c == 0x061c || c == 0x200e || c == 0x200f ||
           (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
}

Glyph glyph_next(const char **cursor)
{
    uint32_t code_point = decode(cursor);
    if (code_point == '\t')
        return (Glyph){' ', 1};
    if (code_point < ' ')
        return (Glyph){CONTROL_PICTURES + code_point, 1};
    if (code_point <= 0x7f)
        return (Glyph){code_point == 0x7f ? DELETE_PICTURE : code_point, 1};
    if (code_point >= 0xd800 && code_point < 0xdc00)
        code_point = join_surrogates(code_point, cursor);
    int columns = wcwidth((wchar_t)code_point);
    // Outside a UTF-8 locale nothing has a width, and all is shown as one ASCII character.
    bool is_unprintable = columns < 0 && glyph_in_ascii(code_point) == '?';
    if (is_unprintable || steers_text(code_point))
        return (Glyph){REPLACEMENT, 1};
    return (Glyph){code_point, columns < 0 ? 1 : columns};
}

int string_columns(const char *string)
{
    int columns = 0;
    while (*string != '\0')
        columns += glyph_next(&string).columns;
    return columns;
}

char glyph_in_ascii(uint32_t code_point)
{
    static const struct {
        char ascii;
        const wchar_t *drawn;
    } stand_ins[] = {
        {'-', L"─╴╶–—▃"},   {'|', L"│┃║▕▏╵╷"}, {'+', L"┌┐└┘├┤┬┴┼╭╮╰╯┏┓┗┛╔╗╚╝✓"},
        {'=', L"━═▄▅≈▓"},   {':', L"┆┊▒"},     {'.', L"·░┄┈"},
        {'>', L"▶►▸▷›→»"},  {'<', L"◀◄◂‹←«"},  {'^', L"↑▲▴"},
        {'v', L"↓▼▾"},      {'*', L"●•◆★"},    {'o', L"○◇◦□"},
        {'#', L"█▆▇▉▊▋▌■"}, {'_', L"▁▂"},      {'x', L"×✗"},
        {'~', L"…"},        {' ', L"▍▎"},
    };
    if (code_point < 0x7f)
        return (char)code_point;
    for (size_t i = 0; i < COUNT_OF(stand_ins); i++)
        if (wcschr(stand_ins[i].drawn, (wchar_t)code_point) != NULL)
            return stand_ins[i].ascii;
    return '?';
}
