// The definition is the oracle: X dominates Y when Y cannot be reached once X is taken away.
#include "runtime/analysis/dominators.h"
#include "runtime/base/allocate.h"
#include "runtime/base/map.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

enum { MOST_NODES = 40, MOST_EDGES = 5, GRAPHS = 3000, LONG_CHAIN = 500000 };

typedef struct {
    uint32_t first_edges[MOST_NODES + 1], targets[MOST_NODES * MOST_EDGES];
} Storage;

static uint32_t next_below(uint64_t *random, uint32_t limit)
{
    return (uint32_t)(mix_bits(++*random) % limit);
}

// Some are sparse and some dense, and in half of them edges stay near, which makes deep trees.
static Digraph random_graph(Storage *storage, uint64_t *random)
{
    uint32_t count = 1 + next_below(random, MOST_NODES), most = 1 + next_below(random, MOST_EDGES);
    uint32_t span = next_below(random, 2) == 0 ? count : 7, edge = 0;
    for (uint32_t node = 0; node < count; node++) {
        storage->first_edges[node] = edge;
        for (uint32_t i = next_below(random, most + 1); i > 0; i--)
            storage->targets[edge++] = (node + 2 * count - 2 + next_below(random, span)) % count;
    }
    storage->first_edges[count] = edge;
    return (Digraph){count, storage->first_edges, storage->targets};
}

static uint64_t reached_from(Digraph graph, uint32_t node, uint64_t seen)
{
    if ((seen >> node & 1) != 0)
        return seen;
    seen |= 1ULL << node;
    for (uint32_t edge = graph.first_edges[node]; edge < graph.first_edges[node + 1]; edge++)
        seen = reached_from(graph, graph.targets[edge], seen);
    return seen;
}

// Of a node's dominators, the nearest is the one that dominates fewest.
static uint32_t dominator_by_definition(Digraph graph, uint32_t node)
{
    uint64_t all = reached_from(graph, 0, 0);
    uint32_t nearest = NO_DOMINATOR;
    int fewest = MOST_NODES + 1;
    for (uint32_t removed = 0; removed < graph.node_count; removed++) {
        uint64_t lost = all & ~reached_from(graph, 0, 1ULL << removed);
        if ((lost >> node & 1) != 0 && __builtin_popcountll(lost) < fewest) {
            fewest = __builtin_popcountll(lost);
            nearest = removed;
        }
    }
    return nearest;
}

static void random_graphs_agree_with_the_definition_however_the_work_is_sliced(void **state)
{
    (void)state;
    uint64_t random = 0, deep_count = 0;
    for (int i = 0; i < GRAPHS; i++) {
        Storage storage;
        Digraph graph = random_graph(&storage, &random);
        Dominators *dominators = dominators_create(graph);
        while (!dominators_advance(dominators, &(Budget){1 + next_below(&random, 50)}))
            continue;
        for (uint32_t node = 0; node < graph.node_count; node++) {
            uint32_t expected = dominator_by_definition(graph, node);
            assert_int_equal(dominator_of(dominators, node), expected);
            deep_count += expected != 0 && expected != NO_DOMINATOR;
        }
        assert_int_equal(dominators_reached_count(dominators),
                         __builtin_popcountll(reached_from(graph, 0, 0)));
        dominators_destroy(dominators);
    }
    assert_true(deep_count > GRAPHS);
}

// The root points to every leaf, and so does the far end of a chain. An algorithm that walks up the
// chain for each leaf would spend far more than this budget.
static void a_long_chain_costs_no_stack_and_little_work(void **state)
{
    (void)state;
    uint32_t count = 2 * LONG_CHAIN + 1, edge = 0;
    uint32_t *first_edges = allocate(count + 1, sizeof *first_edges);
    uint32_t *targets = allocate(2 * (size_t)count, sizeof *targets);
    for (uint32_t node = 0; node < count; node++) {
        if (node < LONG_CHAIN)
            targets[edge++] = node + 1;
        for (uint32_t leaf = LONG_CHAIN + 1; (node == 0 || node == LONG_CHAIN) && leaf < count;
             leaf++)
            targets[edge++] = leaf;
        first_edges[node + 1] = edge;
    }
    Dominators *dominators = dominators_create((Digraph){count, first_edges, targets});
    assert_true(dominators_advance(dominators, &(Budget){20 * (Budget)count}));
    assert_int_equal(dominator_of(dominators, LONG_CHAIN), LONG_CHAIN - 1);
    assert_int_equal(dominator_of(dominators, count - 1), 0);
    dominators_destroy(dominators);
    free(first_edges);
    free(targets);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_graphs_agree_with_the_definition_however_the_work_is_sliced),
        cmocka_unit_test(a_long_chain_costs_no_stack_and_little_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
