#include "vm-register/encoded_value.h"

enum { MAX_NESTING = 64 };

// Which bytes a number leaves out: high ones that repeat its sign, high zeroes, or low zeroes.
typedef enum { SIGNED, UNSIGNED, FLOATING } Packing;

static const struct {
    const char *name;
    char letter;
    uint8_t max_bytes;
    Packing packing;
} types[32] = {
    [ENCODED_BYTE] = {"byte", 'B', 1, SIGNED},
    [ENCODED_SHORT] = {"short", 'S', 2, SIGNED},
    [ENCODED_CHAR] = {"char", 'C', 2, UNSIGNED},
    [ENCODED_INT] = {"int", 'I', 4, SIGNED},
    [ENCODED_LONG] = {"long", 'J', 8, SIGNED},
    [ENCODED_FLOAT] = {"float", 'F', 4, FLOATING},
    [ENCODED_DOUBLE] = {"double", 'D', 8, FLOATING},
    [ENCODED_METHOD_TYPE] = {"method type", 0, 4, UNSIGNED},
    [ENCODED_METHOD_HANDLE] = {"method handle", 0, 4, UNSIGNED},
    [ENCODED_STRING] = {"string", 0, 4, UNSIGNED},
    [ENCODED_TYPE] = {"type", 0, 4, UNSIGNED},
    [ENCODED_FIELD] = {"field", 0, 4, UNSIGNED},
    [ENCODED_METHOD] = {"method", 0, 4, UNSIGNED},
    [ENCODED_ENUM] = {"enum", 0, 4, UNSIGNED},
    [ENCODED_ARRAY] = {.name = "array"},
    [ENCODED_ANNOTATION] = {.name = "annotation"},
    [ENCODED_NULL] = {.name = "null"},
    [ENCODED_BOOLEAN] = {.name = "boolean", 'Z'},
};

const char *encoded_type_name(EncodedType type)
{
    return types[type].name;
}

char encoded_type_letter(EncodedType type)
{
    return types[type].letter;
}

EncodedType encoded_type_of(char primitive_letter)
{
    EncodedType type = ENCODED_BYTE;
    while (types[type].letter != primitive_letter)
        type++;
    return type;
}

static uint64_t read_number(Reader *reader, EncodedType type, uint32_t size_bytes)
{
    uint32_t max_bytes = types[type].max_bytes;
    if (size_bytes > max_bytes)
        reader_fail(reader, "an encoded %s cannot have %u bytes", types[type].name, size_bytes);
    const uint8_t *bytes = reader_take(reader, size_bytes, "an encoded_value");
    if (bytes == NULL)
        return 0;
    uint64_t bits = load_little_endian(bytes, size_bytes);
    if (types[type].packing == SIGNED)
        bits = (uint64_t)sign_extend(bits, 8 * size_bytes);
    else if (types[type].packing == FLOATING)
        bits <<= 8 * (max_bytes - size_bytes);
    return max_bytes == 8 ? bits : (uint32_t)bits;
}

EncodedValue encoded_value_read(Reader *reader)
{
    uint8_t head = reader_u8(reader, "an encoded_value");
    EncodedValue value = {.type = head & 0x1f};
    uint32_t argument = head >> 5;
    if (types[value.type].name == NULL)
        reader_fail(reader, "0x%02x is not a type of encoded_value", value.type);
    if (value.type == ENCODED_ANNOTATION)
        value.annotation_type = reader_uleb128(reader, "type_idx");
    if (value.type == ENCODED_ARRAY || value.type == ENCODED_ANNOTATION)
        value.bits = reader_uleb128(reader, "an encoded_value's size");
    else if (value.type == ENCODED_BOOLEAN)
        value.bits = argument != 0;
    else if (value.type != ENCODED_NULL)
        value.bits = read_number(reader, value.type, argument + 1);
    return reader->error->failed ? (EncodedValue){.type = ENCODED_NULL} : value;
}

static void skip_elements(Reader *reader, EncodedValue value, uint32_t depth)
{
    if (value.type != ENCODED_ARRAY && value.type != ENCODED_ANNOTATION)
        return;
    if (depth == MAX_NESTING)
        reader_fail(reader, "values are nested more than %d deep", MAX_NESTING);
    for (uint64_t i = 0; i < value.bits && !reader->error->failed; i++) {
        if (value.type == ENCODED_ANNOTATION)
            reader_uleb128(reader, "name_idx");
        skip_elements(reader, encoded_value_read(reader), depth + 1);
    }
}

void encoded_value_skip_elements(Reader *reader, EncodedValue value)
{
    skip_elements(reader, value, 0);
}

static bool can_drop_byte(Packing packing, uint64_t bits, uint32_t size_bytes)
{
    uint32_t kept_bits = 8 * (size_bytes - 1);
    switch (packing) {
    case SIGNED: return (uint64_t)sign_extend(bits, kept_bits) == bits;
    case UNSIGNED: return bits >> kept_bits == 0;
    default: return (bits & 0xff) == 0;
    }
}

static void add_number(Text *text, EncodedType type, uint64_t bits)
{
    Packing packing = types[type].packing;
    uint32_t size_bytes = types[type].max_bytes;
    if (packing == SIGNED)
        bits = (uint64_t)sign_extend(bits, 8 * size_bytes);
    for (; size_bytes > 1; size_bytes--) {
        if (!can_drop_byte(packing, bits, size_bytes))
            break;
        if (packing == FLOATING)
            bits >>= 8;
    }
    text_add_char(text, (char)((size_bytes - 1) << 5 | type));
    text_add_little_endian(text, bits, size_bytes);
}

void text_add_encoded_value(Text *text, EncodedType type, uint64_t bits)
{
    if (types[type].max_bytes > 0) {
        add_number(text, type, bits);
        return;
    }
    text_add_char(text, (char)((type == ENCODED_BOOLEAN ? (bits & 1) << 5 : 0) | type));
    if (type == ENCODED_ARRAY)
        text_add_uleb128(text, (uint32_t)bits);
}
