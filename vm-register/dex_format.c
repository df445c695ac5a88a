#include "vm-register/dex_format.h"

#include <sha1.h>
#include <zlib.h>

const DexTableInfo dex_tables[DEX_TABLE_COUNT] = {
    {"string_ids", 4}, {"type_ids", 4},    {"proto_ids", 12},    {"field_ids", 8},
    {"method_ids", 8}, {"class_defs", 32}, {"call_site_ids", 4}, {"method_handles", 8},
};

// Also says how many bits there were, so that the caller can find the sign.
static uint64_t read_leb128(Reader *reader, const char *what, uint32_t *bits)
{
    uint64_t value = 0;
    for (*bits = 7; *bits <= 35; *bits += 7) {
        uint8_t byte = reader_u8(reader, what);
        value |= (uint64_t)(byte & 0x7f) << (*bits - 7);
        if (byte < 0x80)
            return value;
    }
    reader_fail(reader, "%s is a LEB128 number of more than five bytes", what);
    return 0;
}

uint32_t reader_uleb128(Reader *reader, const char *what)
{
    uint32_t bits;
    return (uint32_t)read_leb128(reader, what, &bits);
}

int32_t reader_sleb128(Reader *reader, const char *what)
{
    uint32_t bits;
    uint64_t value = read_leb128(reader, what, &bits);
    return (int32_t)sign_extend(value, bits);
}

void text_add_uleb128(Text *text, uint32_t value)
{
    for (; value >= 0x80; value >>= 7)
        text_add_char(text, (char)(value | 0x80));
    text_add_char(text, (char)value);
}

void text_add_sleb128(Text *text, int32_t value)
{
    for (; value < -64 || value > 63; value >>= 7)
        text_add_char(text, (char)(value | 0x80));
    text_add_char(text, (char)(value & 0x7f));
}

void text_add_little_endian(Text *text, uint64_t value, uint32_t count)
{
    uint8_t bytes[sizeof value];
    store_little_endian(bytes, value, count);
    text_add_bytes(text, bytes, count);
}

uint32_t dex_checksum(const uint8_t *bytes, size_t size)
{
    return (uint32_t)adler32_z(1, bytes + DEX_SIGNATURE_AT, size - DEX_SIGNATURE_AT);
}

void dex_signature(const uint8_t *bytes, size_t size, uint8_t *digest)
{
    SHA1_CTX context;
    SHA1Init(&context);
    SHA1Update(&context, bytes + DEX_FILE_SIZE_AT, size - DEX_FILE_SIZE_AT);
    SHA1Final(digest, &context);
}
