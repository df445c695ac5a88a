// A growable array of any type. It starts as {0}; growing moves its items.
#ifndef RUNTIME_BASE_VECTOR_H
#define RUNTIME_BASE_VECTOR_H

#include "runtime/base/allocate.h"

#include <stdlib.h>

#define VECTOR(Item)                                                                               \
    struct {                                                                                       \
        Item *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

static inline void *vector_make_room(void *items, size_t count, size_t *capacity, size_t item_bytes)
{
    if (LIKELY(count < *capacity))
        return items;
    *capacity = count == 0 ? 8 : count * 2;
    return reallocate(items, *capacity, item_bytes);
}

// The item may be a compound literal, whose commas would split a plain macro argument.
#define VECTOR_PUSH(vector, ...)                                                                   \
    do {                                                                                           \
        __typeof__(*(vector)->items) pushed_item = (__VA_ARGS__);                                  \
        (vector)->items = vector_make_room((vector)->items, (vector)->count, &(vector)->capacity,  \
                                           sizeof(__typeof__(pushed_item)));                       \
        (vector)->items[(vector)->count++] = pushed_item;                                          \
    } while (0)

// Makes room at once for this many items in an empty vector, which then need not grow to them.
#define VECTOR_RESERVE(vector, room)                                                               \
    ((vector)->capacity = (room),                                                                  \
     (vector)->items =                                                                             \
         reallocate((vector)->items, (vector)->capacity, sizeof(__typeof__(*(vector)->items))))

// `item` points to each item in turn.
#define VECTOR_FOR_EACH(item, vector)                                                              \
    for (__typeof__((vector)->items + 0) item = (vector)->items;                                   \
         item != NULL && item < (vector)->items + (vector)->count; item++)

#define VECTOR_FREE(vector)                                                                        \
    (free((vector)->items), (vector)->items = NULL, (vector)->count = (vector)->capacity = 0)

#endif
