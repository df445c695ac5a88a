// Host memory: single blocks, and arenas that free many blocks at once.
//
// Sizes are bounded where input is read, so running out here ends the process and no caller
// checks for NULL.
#ifndef RUNTIME_BASE_ALLOCATE_H
#define RUNTIME_BASE_ALLOCATE_H

#include "runtime/base/compiler.h"

// Zeroed. Release with free().
__attribute__((returns_nonnull)) void *allocate(size_t count, size_t item_bytes);
__attribute__((returns_nonnull)) void *reallocate(void *block, size_t count, size_t item_bytes);
__attribute__((returns_nonnull)) char *string_copy(const char *string);

// An arena starts as {0}.
typedef struct {
    struct ArenaChunk *chunks;
    uint8_t *next;
    size_t free_bytes;
} Arena;

// Zeroed, and aligned for any of our types.
__attribute__((returns_nonnull)) void *arena_allocate(Arena *arena, size_t count,
                                                      size_t item_bytes);
void *arena_copy(Arena *arena, const void *items, size_t count, size_t item_bytes);
char *arena_string(Arena *arena, const char *string);
void arena_free(Arena *arena);

#endif
