#include "runtime/base/allocate.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CHUNK_BYTES = 32 * 1024, ALIGNMENT = 8 };

// A larger block gets a chunk of its own. With 0, AddressSanitizer sees the end of every block.
#ifndef ARENA_SHARED_BYTES
#define ARENA_SHARED_BYTES (CHUNK_BYTES / 4)
#endif

typedef struct ArenaChunk {
    struct ArenaChunk *next;
    uint8_t bytes[];
} ArenaChunk;

static void *checked(void *block)
{
    if (block == NULL) {
        fputs("twinvm: this computer has run out of memory\n", stderr);
        abort();
    }
    return block;
}

void *allocate(size_t count, size_t item_bytes)
{
    return checked(calloc(max_u64(count, 1), item_bytes));
}

void *reallocate(void *block, size_t count, size_t item_bytes)
{
    return checked(realloc(block, max_u64(count * item_bytes, 1)));
}

char *string_copy(const char *string)
{
    return checked(strdup(string));
}

static uint8_t *add_chunk(Arena *arena, size_t size_bytes)
{
    ArenaChunk *chunk = reallocate(NULL, 1, sizeof *chunk + size_bytes);
    chunk->next = arena->chunks;
    arena->chunks = chunk;
    return chunk->bytes;
}

void *arena_allocate(Arena *arena, size_t count, size_t item_bytes)
{
    size_t size_bytes = max_u64(count * item_bytes, 1);
    if (size_bytes > ARENA_SHARED_BYTES)
        return memset(add_chunk(arena, size_bytes), 0, size_bytes);
    size_bytes = align_up(size_bytes, ALIGNMENT);
    if (size_bytes > arena->free_bytes) {
        arena->next = add_chunk(arena, CHUNK_BYTES);
        arena->free_bytes = CHUNK_BYTES;
    }
    uint8_t *block = arena->next;
    arena->next += size_bytes;
    arena->free_bytes -= size_bytes;
    return memset(block, 0, size_bytes);
}

void *arena_copy(Arena *arena, const void *items, size_t count, size_t item_bytes)
{
    void *copy = arena_allocate(arena, count, item_bytes);
    return count == 0 ? copy : memcpy(copy, items, count * item_bytes);
}

char *arena_string(Arena *arena, const char *string)
{
    return arena_copy(arena, string, strlen(string) + 1, 1);
}

void arena_free(Arena *arena)
{
    while (arena->chunks != NULL) {
        ArenaChunk *chunk = arena->chunks;
        arena->chunks = chunk->next;
        free(chunk);
    }
    *arena = (Arena){0};
}
