// The bytes of a dex file as it grows. Items of one type lie together, and the map says where.
#ifndef TRANSLATE_DEX_OUTPUT_H
#define TRANSLATE_DEX_OUTPUT_H

#include "translate/dex/ids.h"

typedef struct {
    MapType type;
    uint32_t count, offset;
} MapItem;

typedef struct {
    Text bytes;
    Text item; // The one being made.
    DexIds ids;
    VECTOR(MapItem) map;
    Map shared;        // From the hash of an item of the current type to its offset.
    bool is_rehearsal; // This is the writing that only finds the ids, so no item is kept.
    Error *error;
} DexOutput;

static inline void put_u8(DexOutput *output, uint32_t value)
{
    text_add_char(&output->item, (char)value);
}

static inline void put_u16(DexOutput *output, uint32_t value)
{
    store_little_endian((uint8_t *)text_extend(&output->item, 2), value, 2);
}

static inline void put_u32(DexOutput *output, uint32_t value)
{
    store_little_endian((uint8_t *)text_extend(&output->item, 4), value, 4);
}

static inline void put_uleb128(DexOutput *output, uint32_t value)
{
    text_add_uleb128(&output->item, value);
}

// Moves the item into the file, aligned as its type needs, and returns its offset.
uint32_t dex_place_item(DexOutput *output, MapType type);
// The same, unless an equal item is there already.
uint32_t dex_share_item(DexOutput *output, MapType type);

void dex_output_free(DexOutput *output);

#endif
