#include "vm-register/dex_file.h"

#include <string.h>

enum { OLDEST_VERSION = 35, NEWEST_VERSION = 39 };
enum { MAX_REREADS = 32, SPARE_BYTES = 1 << 22 };

Reader dex_file_reader(const DexFile *file, size_t offset, const char *what, Error *error)
{
    Reader reader = {file->path, file->bytes, file->size_bytes, file->size_bytes, error};
    reader_seek(&reader, offset, what);
    return reader;
}

bool dex_file_spend(const DexFile *file, Reader *reader, uint64_t bytes)
{
    if (bytes > *file->bytes_left)
        return reader_fail(reader,
                           "items share so many bytes that reading them all would mean "
                           "reading the file more than %d times",
                           MAX_REREADS);
    *file->bytes_left -= bytes;
    return !reader->error->failed;
}

// "dex\n035\0"
static bool read_magic(DexFile *file, Reader *reader)
{
    const char *magic = (const char *)reader->bytes;
    if (reader->size < 8 || memcmp(magic, "dex\n", 4) != 0 || magic[7] != '\0' ||
        strspn(magic + 4, "0123456789") != 3)
        return reader_fail(reader,
                           "not a dex file: it does not start with \"dex\\n\" and a version");
    file->version = (uint32_t)strtoul(magic + 4, NULL, 10);
    reader->offset = 4;
    if (file->version < OLDEST_VERSION || file->version > NEWEST_VERSION)
        return reader_fail(reader, "dex version %03u is not one of %03d to %03d", file->version,
                           OLDEST_VERSION, NEWEST_VERSION);
    return true;
}

static bool read_section(DexFile *file, Reader *reader, DexTable table)
{
    const DexTableInfo *info = &dex_tables[table];
    DexSection *section = &file->tables[table];
    section->count = reader_u32_le(reader, info->name);
    section->offset = reader_u32_le(reader, info->name);
    if (section->offset + (uint64_t)section->count * info->item_bytes <= reader->size)
        return !reader->error->failed;
    reader->offset -= 8;
    return reader_fail(reader, "the %u %s at 0x%x run past the end of the file", section->count,
                       info->name, section->offset);
}

static bool read_sizes(DexFile *file, Reader *reader)
{
    reader->offset = 0;
    if (reader_take(reader, DEX_HEADER_BYTES, "the header") == NULL)
        return false;
    reader->offset = DEX_FILE_SIZE_AT;
    file->size_bytes = reader_u32_le(reader, "file_size");
    uint32_t header_bytes = reader_u32_le(reader, "header_size");
    uint32_t endian_tag = reader_u32_le(reader, "endian_tag");
    reader->offset = DEX_FILE_SIZE_AT;
    if (endian_tag != DEX_ENDIAN_TAG || header_bytes != DEX_HEADER_BYTES)
        return reader_fail(reader, "header_size is 0x%x and endian_tag 0x%x, not 0x%x and 0x%x",
                           header_bytes, endian_tag, DEX_HEADER_BYTES, DEX_ENDIAN_TAG);
    if (file->size_bytes != reader->size)
        return reader_fail(reader, "file_size says %u bytes, but the file has %zu",
                           file->size_bytes, reader->size);
    return true;
}

// The map lists every part of the file. We need it only for the tables that came with version 038.
static bool read_map(DexFile *file, Reader *reader)
{
    reader_seek(reader, file->map_offset, "the map");
    uint32_t count = file->map_offset == 0 ? 0 : reader_u32_le(reader, "the map");
    for (uint32_t i = 0; i < count && !reader->error->failed; i++) {
        uint32_t table = (reader_u32_le(reader, "the map") & 0xffff) - MAP_FIRST_TABLE;
        if (table == DEX_CALL_SITES || table == DEX_METHOD_HANDLES)
            read_section(file, reader, table);
        else
            reader_take(reader, 8, "the map");
    }
    return !reader->error->failed;
}

const DexFile *dex_file_open(ClassTable *table, const char *path, const uint8_t *bytes, size_t size,
                             Error *error)
{
    DexFile *file = arena_allocate(&table->arena, 1, sizeof *file);
    *file = (DexFile){.table = table, .path = arena_string(&table->arena, path), .bytes = bytes};
    Reader reader = {path, bytes, size, 0, error};
    if (!read_magic(file, &reader) || !read_sizes(file, &reader))
        return NULL;
    reader.offset = DEX_MAP_OFFSET_AT;
    file->map_offset = reader_u32_le(&reader, "map_off");
    for (DexTable each = DEX_STRINGS; each <= DEX_CLASSES; each++)
        if (!read_section(file, &reader, each))
            return NULL;
    for (DexTable each = DEX_STRINGS; each < DEX_CLASSES; each++)
        file->made[each] = arena_allocate(&table->arena, file->tables[each].count, sizeof(void *));
    file->bytes_left = arena_allocate(&table->arena, 1, sizeof *file->bytes_left);
    *file->bytes_left = (uint64_t)size * MAX_REREADS + SPARE_BYTES;
    return read_map(file, &reader) ? file : NULL;
}

bool dex_file_check_sum(const DexFile *file, Error *error)
{
    Reader reader = dex_file_reader(file, DEX_CHECKSUM_AT, "the checksum", error);
    uint32_t stated = (uint32_t)load_little_endian(file->bytes + DEX_CHECKSUM_AT, 4);
    uint32_t actual = dex_checksum(file->bytes, file->size_bytes);
    return stated == actual ||
           reader_fail(&reader,
                       "the file is damaged: its checksum says %08x, but its bytes give %08x",
                       stated, actual);
}
