#include "runtime/analysis/census.h"

#include <string.h>

enum { SITE_COST = 4 };

// Sites are told apart by what they name, as two records of one run need not number them alike.
static uint64_t key_of(const Class *class, const AllocationSite *site)
{
    uint64_t method_id = site->method == NULL ? 0 : site->method->id;
    uint64_t place = (method_id << 1 | site->is_in_library) * MAX_CLASSES + class->id;
    return place << 25 ^ site->line;
}

static CensusRow *row_for(Census *census, const Class *class, const AllocationSite *site)
{
    CensusRow *row = map_get(&census->by_key, key_of(class, site));
    if (row == NULL) {
        row =
            arena_copy(&census->arena, &(CensusRow){.class = class, .site = *site}, 1, sizeof *row);
        map_put(&census->by_key, key_of(class, site), row);
        VECTOR_PUSH(&census->rows, row);
    }
    return row;
}

// What is made between two instructions has no site until the next has run.
static const AllocationSite *site_of(const HeapGraph *graph, const AllocationSites *sites,
                                     Node node)
{
    static const AllocationSite nowhere = {0};
    const AllocationSite *site = sites == NULL ? NULL : sites_find(sites, node_serial(graph, node));
    return site == NULL ? &nowhere : site;
}

static void count_node(CensusRow *row, const HeapGraph *graph, Node node)
{
    const GraphNode *counted = &graph->nodes.items[node];
    bool is_live = !reach_is_garbage(counted->reach);
    if (row->example == 0 || (is_live && row->live.objects == 0 && counted->size_bytes > 0))
        row->example = node;
    if (node >= graph->first_boot_node) {
        row->boot_objects++;
        return;
    }
    Amount *amount = is_live ? &row->live : &row->garbage;
    amount->objects++;
    amount->bytes += counted->size_bytes;
}

static int falling(int64_t first, int64_t second)
{
    return (first < second) - (first > second);
}

static int by_name_and_line(const CensusRow *first, const CensusRow *second)
{
    int order = strcmp(first->class->name, second->class->name);
    return order != 0 ? order : falling(second->site.line, first->site.line);
}

static int larger_first(const void *a, const void *b)
{
    const CensusRow *first = *(CensusRow *const *)a, *second = *(CensusRow *const *)b;
    int order = falling((int64_t)first->live.bytes, (int64_t)second->live.bytes);
    if (order == 0)
        order = falling((int64_t)first->garbage.bytes, (int64_t)second->garbage.bytes);
    return order != 0 ? order : by_name_and_line(first, second);
}

bool census_advance(Census *census, const HeapGraph *graph, const AllocationSites *sites,
                    Budget *budget)
{
    size_t last = (sites == NULL ? graph->nodes.count : graph->first_boot_node) - 1;
    while (census->counted_count < last && budget_spend(budget)) {
        Node node = ++census->counted_count;
        *budget -= sites == NULL ? 0 : SITE_COST;
        count_node(row_for(census, node_class(graph, node), site_of(graph, sites, node)), graph,
                   node);
        if (node == last)
            qsort((void *)census->rows.items, census->rows.count, sizeof(CensusRow *),
                  larger_first);
    }
    return census->counted_count == last;
}

void census_free(Census *census)
{
    VECTOR_FREE(&census->rows);
    map_free(&census->by_key);
    arena_free(&census->arena);
    *census = (Census){0};
}

// ---- Growth

static const CensusRow *counterpart(const Census *census, const CensusRow *row)
{
    return map_get(&census->by_key, key_of(row->class, &row->site));
}

static void add_change(Growth *growth, const CensusRow *before, const CensusRow *after)
{
    Amount from = before == NULL ? (Amount){0} : before->live;
    Amount to = after == NULL ? (Amount){0} : after->live;
    if (from.objects != to.objects || from.bytes != to.bytes)
        VECTOR_PUSH(growth, (GrowthRow){after == NULL ? before : after, after == NULL,
                                        (int64_t)(to.objects - from.objects),
                                        (int64_t)(to.bytes - from.bytes)});
}

static int larger_gain_first(const void *a, const void *b)
{
    const GrowthRow *first = a, *second = b;
    int order = falling(first->bytes, second->bytes);
    return order != 0 ? order : by_name_and_line(first->row, second->row);
}

Growth census_growth(const Census *before, const Census *after)
{
    Growth growth = {0};
    VECTOR_FOR_EACH (row, &after->rows)
        add_change(&growth, counterpart(before, *row), *row);
    VECTOR_FOR_EACH (row, &before->rows)
        if (counterpart(after, *row) == NULL)
            add_change(&growth, *row, NULL);
    if (growth.count > 0)
        qsort(growth.items, growth.count, sizeof *growth.items, larger_gain_first);
    return growth;
}
