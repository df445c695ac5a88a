#include "sim/session/input.h"

#include <string.h>

static void note_first_read(Input *input, const Machine *machine, uint64_t position)
{
    for (size_t i = input->typed.count; i-- > 0 && input->typed.items[i].start >= position;)
        input->typed.items[i].output_position = machine->state->output_position;
}

int64_t input_read(Input *input, const Machine *machine, uint64_t position, uint8_t *bytes,
                   size_t count)
{
    if (position >= input->bytes.length)
        return input->is_closed ? HOST_END_OF_INPUT : HOST_NO_INPUT_YET;
    const char *start = input->bytes.bytes + position;
    count = min_u64(count, input->bytes.length - position);
    const char *newline = memchr(start, '\n', count);
    if (newline != NULL)
        count = (size_t)(newline - start) + 1;
    memcpy(bytes, start, count);
    if (position >= input->furthest_read)
        note_first_read(input, machine, position);
    input->furthest_read = max_u64(input->furthest_read, position + count);
    return (int64_t)count;
}

void input_add_line(Input *input, const char *line)
{
    uint64_t start = input->bytes.length;
    text_printf(&input->bytes, "%s\n", line);
    VECTOR_PUSH(&input->typed, (TypedLine){.start = start, .end = input->bytes.length});
}

void input_cut(Input *input, uint64_t position)
{
    input->is_closed = false;
    if (position >= input->bytes.length)
        return;
    input->bytes.length = input->furthest_read = position;
    input->bytes.bytes[position] = '\0';
    while (input->typed.count > 0 && input->typed.items[input->typed.count - 1].start >= position)
        input->typed.count--;
    VECTOR_FOR_EACH (line, &input->typed)
        line->end = min_u64(line->end, position);
}

void input_free(Input *input)
{
    text_free(&input->bytes);
    VECTOR_FREE(&input->typed);
}
