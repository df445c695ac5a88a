// Decodes one Dalvik instruction, with its payload, and makes the checks that need no types.
#ifndef VM_REGISTER_DECODE_INSTRUCTION_H
#define VM_REGISTER_DECODE_INSTRUCTION_H

#include "runtime/code/code.h"
#include "vm-register/dex_file.h"

// For one method. Those that javac writes have at most 64 KB of code.
enum { MAX_CODE_UNITS = 1 << 20 };

// A method whose instructions and payloads have been found, but not yet read.
typedef struct {
    const DexFile *file;
    Arena *arena;
    Code *code;
    Reader reader;
    size_t start; // Of the instructions, in the file.
    uint32_t size_units;
    // For each pc and for the end: the first instruction that is there or later.
    uint32_t *index_from;
    bool *starts_payload;   // For each pc.
    uint64_t payload_units; // So far, counting a payload again for each instruction that uses it.
} DexDecoder;

static inline const uint8_t *decoder_bytes_at(const DexDecoder *decoder, uint32_t pc)
{
    return decoder->code->bytes + 2 * (size_t)pc;
}

static inline bool decoder_starts_instruction(const DexDecoder *decoder, int64_t pc)
{
    return pc >= 0 && pc < decoder->size_units &&
           decoder->index_from[pc + 1] > decoder->index_from[pc];
}

// Fills in the code's instruction number `index`, which is at `pc`. Its targets become indices.
void register_decode_instruction(DexDecoder *decoder, uint32_t pc, uint32_t index);

// Fails with a VerifyError that names the method and the pc, and returns false.
PRINTF_LIKE(3) bool register_reject(DexDecoder *decoder, uint32_t pc, const char *format, ...);

#endif
