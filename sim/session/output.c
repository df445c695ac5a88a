#include "sim/session/output.h"

void output_write(Output *output, Stream stream, uint64_t position, const void *bytes, size_t count)
{
    if (position < output->start || position > output->end)
        output->start = output->end = position;
    for (size_t i = 0; i < count; i++) {
        output->bytes[(position + i) % CONSOLE_BYTES] = ((const char *)bytes)[i];
        output->streams[(position + i) % CONSOLE_BYTES] = (uint8_t)stream;
    }
    output->end = max_u64(output->end, position + count);
    if (output->end - output->start > CONSOLE_BYTES)
        output->start = output->end - CONSOLE_BYTES;
}

void output_visit(const Output *output, uint64_t from, uint64_t to, ConsoleVisitor visit,
                  void *context)
{
    to = min_u64(to, output->end);
    for (from = max_u64(from, output->start); from < to;) {
        size_t at = from % CONSOLE_BYTES, count = 1;
        size_t most = min_u64(to - from, CONSOLE_BYTES - at);
        while (count < most && output->streams[at + count] == output->streams[at])
            count++;
        visit(context, output->streams[at], output->bytes + at, count);
        from += count;
    }
}

static uint64_t tail_start(const Output *output, uint64_t position)
{
    uint64_t start = max_u64(output->start, position - min_u64(position, TAIL_BYTES));
    return min_u64(start, position);
}

void output_save_tail(const Output *output, uint64_t position, OutputTail *tail)
{
    tail->start = tail_start(output, position);
    tail->end = position;
    for (uint64_t at = tail->start; at < position; at++) {
        tail->bytes[at - tail->start] = output->bytes[at % CONSOLE_BYTES];
        tail->streams[at - tail->start] = output->streams[at % CONSOLE_BYTES];
    }
}

void output_restore_tail(Output *output, const OutputTail *tail)
{
    if (output->start <= tail->start && tail->end <= output->end)
        return;
    output->start = output->end = tail->start;
    for (size_t i = 0; i < tail->end - tail->start; i++)
        output_write(output, tail->streams[i], tail->start + i, &tail->bytes[i], 1);
}

bool outputs_agree(const Output *a, const Output *b, uint64_t position)
{
    uint64_t start = max_u64(tail_start(a, position), tail_start(b, position));
    for (uint64_t at = start; at < position; at++)
        if (a->bytes[at % CONSOLE_BYTES] != b->bytes[at % CONSOLE_BYTES])
            return false;
    return true;
}
