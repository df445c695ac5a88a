// Modelled files, and the page cache that holds some of their pages. A file is a name and a size.
#ifndef SIM_DEVICE_MEMORY_STORAGE_H
#define SIM_DEVICE_MEMORY_STORAGE_H

#include "sim/device/memory/page_table.h"

enum { STORAGE_PAGES = (PAGE_NUMBERS - FIRST_FILE_PAGE) / 2, MAX_STORED_FILES = 1000 };

typedef struct {
    const char *name;
    uint32_t first, count; // Among all of storage's pages.
    PageId *pages;
    Area area;
} StoredFile;

// Starts as {.memory = ...}.
typedef struct {
    Memory *memory;
    Arena arena;
    VECTOR(StoredFile *) files;
    uint32_t used_pages;
} Storage;

// Makes the file if it is new. NULL when storage is full.
const StoredFile *storage_open(Storage *storage, const char *name, uint64_t size_bytes, Area area);
void storage_free(Storage *storage);

// Each is done to the whole file, by the process that has this page table.
typedef void (*FileAccess)(PageTable *table, const StoredFile *file);
void file_fill_cache(PageTable *table, const StoredFile *file); // The kernel's half of read().
void file_map(PageTable *table, const StoredFile *file);        // And reads each page.
void file_write_shared(PageTable *table, const StoredFile *file);
void file_write_private(PageTable *table, const StoredFile *file);
void file_sync(PageTable *table, const StoredFile *file);

#endif
