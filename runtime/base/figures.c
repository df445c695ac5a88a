#include "runtime/base/figures.h"

#include "runtime/base/text.h"

#include <stdio.h>

Figure count_figure(uint64_t count)
{
    Figure figure;
    Text text = {0};
    text_add_count(&text, count);
    snprintf(figure.text, sizeof figure.text, "%s", text.bytes);
    text_free(&text);
    return figure;
}

Figure size_figure(uint64_t size_bytes)
{
    const char *unit = "BKMGTPE";
    double size = (double)size_bytes;
    for (; size >= 1024; unit++)
        size /= 1024;
    Figure figure;
    snprintf(figure.text, sizeof figure.text, "%.*f%c", *unit != 'B' && size < 9.95, size, *unit);
    return figure;
}

Figure duration_figure(uint64_t duration_ns)
{
    Figure figure;
    double milliseconds = (double)duration_ns / 1e6;
    if (milliseconds >= 1000)
        snprintf(figure.text, sizeof figure.text, "%.2f s", milliseconds / 1000);
    else
        snprintf(figure.text, sizeof figure.text, "%.*f ms", milliseconds < 10 ? 3 : 0,
                 milliseconds);
    return figure;
}
