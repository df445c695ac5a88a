#include "translate/dex/output.h"

#include <string.h>
#include <zlib.h>

static bool is_last_type(const DexOutput *output, MapType type)
{
    return output->map.count > 0 && output->map.items[output->map.count - 1].type == type;
}

uint32_t dex_place_item(DexOutput *output, MapType type)
{
    if (output->is_rehearsal) {
        text_clear(&output->item);
        return 0;
    }
    while (dex_item_is_aligned(type) && output->bytes.length % 4 != 0)
        text_add_char(&output->bytes, 0);
    uint32_t offset = (uint32_t)output->bytes.length;
    if (!is_last_type(output, type))
        VECTOR_PUSH(&output->map, (MapItem){type, 0, offset});
    output->map.items[output->map.count - 1].count++;
    text_add_bytes(&output->bytes, output->item.bytes, output->item.length);
    text_clear(&output->item);
    return offset;
}

uint32_t dex_share_item(DexOutput *output, MapType type)
{
    if (output->is_rehearsal)
        return dex_place_item(output, type);
    const Text *item = &output->item;
    if (!is_last_type(output, type))
        map_free(&output->shared);
    uint64_t hash =
        (uint64_t)item->length << 32 | crc32_z(0, (const uint8_t *)item->bytes, item->length);
    uintptr_t offset = (uintptr_t)map_get(&output->shared, hash);
    if (offset != 0 && memcmp(output->bytes.bytes + offset, item->bytes, item->length) == 0) {
        text_clear(&output->item);
        return (uint32_t)offset;
    }
    offset = dex_place_item(output, type);
    map_put(&output->shared, hash, (void *)offset);
    return (uint32_t)offset;
}

void dex_output_free(DexOutput *output)
{
    text_free(&output->bytes);
    text_free(&output->item);
    dex_ids_free(&output->ids);
    VECTOR_FREE(&output->map);
    map_free(&output->shared);
}
