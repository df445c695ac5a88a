// One process's page table: which page each of its addresses names, and what a touch of it costs.
//
// Pages are numbered by address. The first million are its machine's own 4 GB:
//
//     [ the machine's memory | native memory | mapped files ]
#ifndef SIM_DEVICE_MEMORY_PAGE_TABLE_H
#define SIM_DEVICE_MEMORY_PAGE_TABLE_H

#include "sim/device/memory/memory.h"

enum {
    FIRST_NATIVE_PAGE = 1 << 20,
    FIRST_FILE_PAGE = 3 << 19,
    PAGE_NUMBERS = 1 << 21,
    LEAF_ENTRIES = 1024,
};

typedef enum {
    AREA_ZYGOTE,
    AREA_HEAP,
    AREA_GC_TABLES,
    AREA_RECORDS,
    AREA_NATIVE,
    AREA_CODE,
    AREA_FILES,
    AREA_COUNT,
} Area;

typedef struct {
    PageId page;
    uint32_t generation; // The page is present for as long as this is its generation too.
    Area area;
    uint64_t contents; // A hash of what the machine had there when it was last looked at.
} PageEntry;

// Starts as {.memory = ...}.
typedef struct {
    Memory *memory;
    PageEntry *leaves[PAGE_NUMBERS / LEAF_ENTRIES];
    uint32_t leaf_count;
    bool is_released; // Its process has died, perhaps in the middle of a touch.
    uint32_t faults, copies, swapped_in;
} PageTable;

// NULL where nothing is mapped.
PageEntry *page_table_entry(const PageTable *table, uint32_t number);
// The first mapped page from `number` on, or PAGE_NUMBERS.
uint32_t page_table_next(const PageTable *table, uint32_t number);

// The child names the same pages. Nothing is copied until one of the two writes.
void page_table_fork(PageTable *child, const PageTable *parent);
void page_table_release(PageTable *table);

// Leaves alone a page that is mapped already. Takes no RAM until it is touched.
void page_table_map_file(PageTable *table, uint32_t number, PageId page, Area area);
void page_table_unmap(PageTable *table, uint32_t number);

void page_table_read(PageTable *table, uint32_t number);
// Makes the page if there is none, and copies it if it is a file's or another process names it.
void page_table_write(PageTable *table, uint32_t number, Area area);
// Through a MAP_SHARED mapping: the file's own page becomes dirty.
void page_table_write_shared(PageTable *table, uint32_t number);

// In pages. The four kinds add up to `rss`, and the two private ones are the USS.
typedef struct {
    uint32_t entries, rss, uss, in_zram;
    double pss;
    uint32_t shared_clean, shared_dirty, private_clean, private_dirty;
    uint32_t own_anonymous; // Resident, and named by no other page table.
} PageUse;

void page_table_measure(const PageTable *table, PageUse *total, PageUse areas[AREA_COUNT]);

// An area's entries in the order of their addresses, a letter for each or, where there are too
// many, for each run of them. A run shows the latest letter of SKETCH_LETTERS that it holds: not
// present, shared, private and clean, in zRAM, private and dirty.
#define SKETCH_LETTERS ".=czD"
enum { SKETCH_CELLS = 56 };

typedef struct {
    char letters[SKETCH_CELLS + 1];
} Sketch;

// `areas` is what page_table_measure() has just given. The sketches start as {0}.
void page_table_sketch(const PageTable *table, const PageUse areas[AREA_COUNT],
                       Sketch sketches[AREA_COUNT]);

#endif
