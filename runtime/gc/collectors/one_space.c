#include "runtime/gc/collectors/one_space.h"

void one_space_lay_out(Layout *layout)
{
    layout_space(layout, layout->heap->initial_bytes, layout->heap->max_bytes);
}

void one_space_lay_out_free_list(Layout *layout)
{
    one_space_lay_out(layout);
    layout->heap->spaces[FIRST_SPACE].has_free_list = true;
}

void one_space_grow(Machine *machine, uint32_t size_bytes)
{
    space_grow_for(&heap_of(machine)->spaces[FIRST_SPACE], size_bytes);
}

void one_space_resize(Machine *machine)
{
    Heap *heap = heap_of(machine);
    space_resize(machine, &heap->spaces[FIRST_SPACE], heap->initial_bytes);
}

uint32_t one_space_capacity(const Heap *heap)
{
    return space_capacity(&heap->spaces[FIRST_SPACE]);
}

bool one_space_describe(const Machine *machine, uint32_t index, HeapSpace *space)
{
    (void)machine;
    (void)index;
    space->name = space->short_name = "Heap";
    return true;
}
