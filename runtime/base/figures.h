// Numbers as short strings, for use in the middle of a printf.
#ifndef RUNTIME_BASE_FIGURES_H
#define RUNTIME_BASE_FIGURES_H

#include "runtime/base/compiler.h"

typedef struct {
    char text[32];
} Figure;

Figure count_figure(uint64_t count);          // 1,234,567
Figure size_figure(uint64_t size_bytes);      // 200B, 1.6K, 16M
Figure duration_figure(uint64_t duration_ns); // 0.250 ms, 38 ms, 1.20 s

static inline const char *plural_s(uint64_t count)
{
    return count == 1 ? "" : "s";
}

#endif
