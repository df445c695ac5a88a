#include "heap-viz/draw/glyph.h"

#include "runtime/base/safe_text.h"

#include <string.h>
#include <wchar.h>

enum { CONTROL_PICTURES = 0x2400, DELETE_PICTURE = 0x2421, LONGEST_CHARACTER_BYTES = 6 };

Glyph glyph_next(const char **cursor)
{
    uint32_t code_point = utf8_next(cursor, *cursor + strnlen(*cursor, LONGEST_CHARACTER_BYTES));
    if (code_point == '\t')
        return (Glyph){' ', 1};
    if (code_point < ' ')
        return (Glyph){CONTROL_PICTURES + code_point, 1};
    if (code_point <= 0x7f)
        return (Glyph){code_point == 0x7f ? DELETE_PICTURE : code_point, 1};
    int columns = wcwidth((wchar_t)code_point);
    // Outside a UTF-8 locale nothing has a width, and all is shown as one ASCII character.
    bool is_unprintable = columns < 0 && glyph_in_ascii(code_point) == '?';
    if (is_unprintable || code_point_moves_text(code_point))
        return (Glyph){NOT_A_CODE_POINT, 1};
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
