// A code_item is, in order:
//
//     counts of registers and tries, offset of debug information | code | tries | lists of handlers
#include "vm-register/decode.h"

#include "runtime/classes/method_rules.h"
#include "vm-register/constant_pool.h"
#include "vm-register/debug_info.h"
#include "vm-register/decode_instruction.h"
#include "vm-register/opcodes.h"

// For one method.
enum { MAX_HANDLERS = 1 << 14 };

uint64_t register_payload_units(const uint8_t *bytes, size_t bytes_left)
{
    uint64_t kind = load_little_endian(bytes, 2);
    uint64_t size = bytes_left < 4 ? 0 : load_little_endian(bytes + 2, 2);
    if (kind == PAYLOAD_PACKED_SWITCH)
        return 4 + 2 * size;
    if (kind == PAYLOAD_SPARSE_SWITCH)
        return 2 + 4 * size;
    if (kind == PAYLOAD_ARRAY)
        return 4 + (bytes_left < 8 ? 0 : (size * load_little_endian(bytes + 4, 4) + 1) / 2);
    return 0;
}

static uint64_t payload_units_at(const DexDecoder *decoder, uint32_t pc)
{
    if (pc >= decoder->size_units)
        return 0;
    return register_payload_units(decoder_bytes_at(decoder, pc),
                                  2 * (size_t)(decoder->size_units - pc));
}

// The first pass finds where instructions and payloads start, and counts the instructions.
static bool find_instructions(DexDecoder *decoder)
{
    uint32_t unmapped = 0, count = 0;
    for (uint32_t pc = 0; pc < decoder->size_units;) {
        uint8_t opcode = *decoder_bytes_at(decoder, pc);
        uint64_t units = opcode == DALVIK_nop ? payload_units_at(decoder, pc) : 0;
        decoder->starts_payload[pc] = units > 0;
        if (register_opcodes[opcode].mnemonic == NULL)
            return register_reject(decoder, pc, "0x%02x is not a Dalvik opcode", opcode);
        if (units == 0) {
            units = register_format(opcode)->size_units;
            bool is_padding = opcode == DALVIK_nop && payload_units_at(decoder, pc + 1) > 0;
            while (!is_padding && unmapped <= pc)
                decoder->index_from[unmapped++] = count;
            count += !is_padding;
        }
        if (units > decoder->size_units - pc)
            return register_reject(decoder, pc,
                                   "the code ends inside an instruction or its payload");
        pc += (uint32_t)units;
    }
    while (unmapped <= decoder->size_units)
        decoder->index_from[unmapped++] = count;
    decoder->code->count = decoder->code->listed_count = count;
    return (count > 0 && decoder->index_from[1] == 1) ||
           register_reject(decoder, 0, "the code does not start with an instruction");
}

typedef VECTOR(Handler) Handlers;

// A count of zero or less means that a handler for everything follows the typed ones.
static void decode_catch_list(DexDecoder *decoder, Reader *list, Handler handler,
                              Handlers *handlers)
{
    int64_t size = reader_sleb128(list, "an encoded_catch_handler");
    int64_t typed_count = size < 0 ? -size : size;
    for (int64_t i = 0; i < typed_count + (size <= 0) && dex_file_spend(decoder->file, list, 2);
         i++) {
        handler.type = i == typed_count ? NULL
                                        : dex_link(decoder->file, list, DEX_TYPES,
                                                   reader_uleb128(list, "type_idx"));
        uint32_t pc = reader_uleb128(list, "a handler's address");
        if (!decoder_starts_instruction(decoder, pc))
            reader_fail(list, "a handler is at pc %04x, where no instruction starts", pc);
        if (handlers->count == MAX_HANDLERS)
            reader_fail(list, "a method has more than %d handlers", MAX_HANDLERS);
        if (list->error->failed)
            return;
        handler.target = decoder->index_from[pc];
        VECTOR_PUSH(handlers, handler);
    }
}

// Dex's ranges never overlap, so each lists all its handlers. We make a Handler of each pair.
static void decode_tries(DexDecoder *decoder, uint32_t count)
{
    Reader *reader = &decoder->reader;
    if (count > 0 && decoder->size_units % 2 != 0)
        reader_u16_le(reader, "padding");
    size_t lists_offset = reader->offset + 8 * (size_t)count;
    Handlers handlers = {0};
    uint64_t end = 0;
    for (uint32_t i = 0; i < count && !reader->error->failed; i++) {
        uint32_t start = reader_u32_le(reader, "start_addr");
        if (start < end)
            reader_fail(reader, "a try block starts before the last one has ended");
        end = (uint64_t)start + reader_u16_le(reader, "insn_count");
        Reader list =
            dex_file_reader(decoder->file, lists_offset + reader_u16_le(reader, "handler_off"),
                            "a list of handlers", reader->error);
        if (end > decoder->size_units)
            reader_fail(reader, "a try block ends past the end of the code");
        else if (decoder->index_from[start] < decoder->index_from[end])
            decode_catch_list(
                decoder, &list,
                (Handler){.start = decoder->index_from[start], .end = decoder->index_from[end]},
                &handlers);
    }
    decoder->code->handlers =
        arena_copy(decoder->arena, handlers.items, handlers.count, sizeof(Handler));
    decoder->code->handler_count = (uint32_t)handlers.count;
    VECTOR_FREE(&handlers);
}

typedef struct {
    uint32_t try_count, debug_offset;
} CodeHeader;

static bool read_header(DexDecoder *decoder, CodeHeader *header)
{
    Reader *reader = &decoder->reader;
    Code *code = decoder->code;
    code->slot_count = reader_u16_le(reader, "registers_size");
    uint32_t ins_size = reader_u16_le(reader, "ins_size");
    reader_u16_le(reader, "outs_size");
    header->try_count = reader_u16_le(reader, "tries_size");
    header->debug_offset = reader_u32_le(reader, "debug_info_off");
    decoder->size_units = reader_u32_le(reader, "insns_size");
    decoder->start = reader->offset;
    code->bytes = reader_take(reader, 2 * (size_t)decoder->size_units, "a method's instructions");
    code->size_bytes = 2 * decoder->size_units;

    uint32_t argument_slots = method_count_argument_slots(code->method);
    if (ins_size != argument_slots || ins_size > code->slot_count)
        return register_reject(
            decoder, 0,
            "its arguments need %u registers, but it has %u in all and sets %u aside for them",
            argument_slots, code->slot_count, ins_size);
    if (decoder->size_units > MAX_CODE_UNITS)
        return register_reject(decoder, 0, "it has more than %d code units", MAX_CODE_UNITS);
    return dex_file_spend(decoder->file, reader,
                          code->size_bytes + 8 * (uint64_t)header->try_count);
}

static void decode_body(DexDecoder *decoder, const CodeHeader *header)
{
    Code *code = decoder->code;
    Error *error = decoder->reader.error;
    code->instructions = arena_allocate(decoder->arena, code->count, sizeof(Instruction));
    for (uint32_t pc = 0; pc < decoder->size_units && !error->failed; pc++)
        if (decoder_starts_instruction(decoder, pc))
            register_decode_instruction(decoder, pc, decoder->index_from[pc]);
    decode_tries(decoder, header->try_count);
    if (header->debug_offset != 0 && !error->failed)
        register_read_debug_info(decoder->file, header->debug_offset, code, error);
}

Code *register_decode(ClassTable *table, const Method *method, Error *error)
{
    const DexFile *file = dex_file_of(method->owner);
    Code *code = arena_allocate(&table->arena, 1, sizeof *code);
    *code = (Code){.method = method, .core = CORE_REGISTER};
    DexDecoder decoder = {file, &table->arena, code,
                          .reader =
                              dex_file_reader(file, method->body_offset, "a code_item", error)};
    CodeHeader header;
    if (!read_header(&decoder, &header))
        return NULL;
    decoder.index_from = allocate(decoder.size_units + 1, sizeof *decoder.index_from);
    decoder.starts_payload = allocate(decoder.size_units + 1, sizeof *decoder.starts_payload);
    if (find_instructions(&decoder))
        decode_body(&decoder, &header);
    free(decoder.index_from);
    free(decoder.starts_payload);
    return error->failed ? NULL : code;
}
