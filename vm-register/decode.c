#include "vm-register/decode.h"

#include "vm-register/constant_pool.h"
#include "vm-register/debug_info.h"
#include "vm-register/opcodes.h"

#include <stdio.h>

// For one method. Those that javac writes have at most 64 KB of code.
enum { MAX_CODE_UNITS = 1 << 20, MAX_HANDLERS = 1 << 14 };

typedef struct {
    const DexFile *file;
    Arena *arena;
    Code *code;
    Reader reader;
    size_t start; // Of the instructions, in the file.
    uint32_t size_units;
    // For each pc and for the end: the first instruction that is there or later.
    uint32_t *index_from;
    bool *starts_payload; // For each pc.
} Decoder;

PRINTF_LIKE(3) static bool fail_at(Decoder *decoder, uint32_t pc, const char *format, ...)
{
    char cause[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    const Method *method = decoder->code->method;
    return error_set_java(decoder->reader.error, "java/lang/VerifyError",
                          "%s: offset 0x%zx: in %s.%s at pc %04x: %s", decoder->file->path,
                          decoder->start + 2 * (size_t)pc, method->owner->name, method->name, pc,
                          cause);
}

static const uint8_t *bytes_at(const Decoder *decoder, uint32_t pc)
{
    return decoder->code->bytes + 2 * (size_t)pc;
}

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

static uint64_t payload_units_at(const Decoder *decoder, uint32_t pc)
{
    if (pc >= decoder->size_units)
        return 0;
    return register_payload_units(bytes_at(decoder, pc), 2 * (size_t)(decoder->size_units - pc));
}

// The first pass finds where instructions and payloads start, and counts the instructions.
static bool find_instructions(Decoder *decoder)
{
    uint32_t unmapped = 0, count = 0;
    for (uint32_t pc = 0; pc < decoder->size_units;) {
        uint8_t opcode = *bytes_at(decoder, pc);
        uint64_t units = opcode == DALVIK_nop ? payload_units_at(decoder, pc) : 0;
        decoder->starts_payload[pc] = units > 0;
        if (register_opcodes[opcode].mnemonic == NULL)
            return fail_at(decoder, pc, "0x%02x is not a Dalvik opcode", opcode);
        if (units == 0) {
            units = register_format(opcode)->size_units;
            bool is_padding = opcode == DALVIK_nop && payload_units_at(decoder, pc + 1) > 0;
            while (!is_padding && unmapped <= pc)
                decoder->index_from[unmapped++] = count;
            count += !is_padding;
        }
        if (units > decoder->size_units - pc)
            return fail_at(decoder, pc, "the code ends inside an instruction or its payload");
        pc += (uint32_t)units;
    }
    while (unmapped <= decoder->size_units)
        decoder->index_from[unmapped++] = count;
    decoder->code->count = decoder->code->listed_count = count;
    return (count > 0 && decoder->index_from[1] == 1) ||
           fail_at(decoder, 0, "the code does not start with an instruction");
}

static bool starts_instruction(const Decoder *decoder, int64_t pc)
{
    return pc >= 0 && pc < decoder->size_units &&
           decoder->index_from[pc + 1] > decoder->index_from[pc];
}

static uint32_t find_target(Decoder *decoder, const Instruction *from, int64_t offset)
{
    int64_t pc = from->pc + offset;
    if (starts_instruction(decoder, pc))
        return decoder->index_from[pc];
    fail_at(decoder, from->pc, "%s jumps to pc %04x, where no instruction starts",
            register_opcodes[from->opcode].mnemonic, (uint32_t)pc);
    return 0;
}

static uint64_t read_field(const uint8_t *bytes, BitField field)
{
    if (field.bits == 4)
        return bytes[field.at / 8] >> field.at % 8 & 0xf;
    return load_little_endian(bytes + field.at / 8, field.bits / 8);
}

static int64_t read_signed(const uint8_t *bytes, BitField field)
{
    return sign_extend(read_field(bytes, field), field.bits);
}

static int32_t read_int(const uint8_t *bytes, size_t position)
{
    return (int32_t)load_little_endian(bytes + 4 * position, 4);
}

static void decode_cases(Decoder *decoder, Instruction *instruction, const uint8_t *payload)
{
    bool is_packed = instruction->opcode == DALVIK_packed_switch;
    uint32_t count = (uint32_t)load_little_endian(payload + 2, 2);
    if (!dex_file_spend(decoder->file, &decoder->reader, 4 * (uint64_t)count))
        return;
    SwitchCase *cases = arena_allocate(decoder->arena, count, sizeof *cases);
    const uint8_t *keys = payload + 4;
    for (uint32_t i = 0; i < count; i++) {
        cases[i].key = is_packed ? read_int(keys, 0) + (int32_t)i : read_int(keys, i);
        cases[i].target =
            find_target(decoder, instruction, read_int(keys, (is_packed ? 1 : count) + i));
        if (i > 0 && cases[i].key <= cases[i - 1].key)
            fail_at(decoder, instruction->pc, "the keys of the switch do not rise");
    }
    instruction->cases = cases;
    instruction->count = count;
    instruction->target = find_target(decoder, instruction, instruction->size / 2);
}

static void decode_array_data(Decoder *decoder, Instruction *instruction, const uint8_t *payload)
{
    instruction->constant = (int64_t)load_little_endian(payload + 2, 2);
    instruction->count = (uint32_t)read_int(payload, 1);
    instruction->data = payload + 8;
    if (instruction->constant > 8 || __builtin_popcountll(instruction->constant) != 1)
        fail_at(decoder, instruction->pc, "an array's elements take 1, 2, 4 or 8 bytes, not %d",
                (int)instruction->constant);
}

static void decode_payload(Decoder *decoder, Instruction *instruction, int64_t pc)
{
    uint32_t kind = instruction->opcode == DALVIK_packed_switch   ? PAYLOAD_PACKED_SWITCH
                    : instruction->opcode == DALVIK_sparse_switch ? PAYLOAD_SPARSE_SWITCH
                                                                  : PAYLOAD_ARRAY;
    if (pc < 0 || pc >= decoder->size_units || pc % 2 != 0 || !decoder->starts_payload[pc] ||
        load_little_endian(bytes_at(decoder, (uint32_t)pc), 2) != kind)
        fail_at(decoder, instruction->pc, "%s finds no aligned payload of its kind at pc %04x",
                register_opcodes[instruction->opcode].mnemonic, (uint32_t)pc);
    else if (kind == PAYLOAD_ARRAY)
        decode_array_data(decoder, instruction, bytes_at(decoder, (uint32_t)pc));
    else
        decode_cases(decoder, instruction, bytes_at(decoder, (uint32_t)pc));
}

static void decode_offset(Decoder *decoder, Instruction *instruction, int64_t offset)
{
    if (register_opcodes[instruction->opcode].format == FORMAT_31t)
        decode_payload(decoder, instruction, instruction->pc + offset);
    else if (offset == 0 && instruction->opcode != DALVIK_goto_32)
        fail_at(decoder, instruction->pc, "only goto/32 may jump to itself");
    else
        instruction->target = find_target(decoder, instruction, offset);
}

static bool jumps_back(const Instruction *instruction, uint32_t index)
{
    if ((instruction->flags & INSTRUCTION_JUMPS) == 0)
        return false;
    for (uint32_t i = 0; i < instruction->count; i++)
        if (instruction->cases[i].target <= index)
            return true;
    return instruction->target <= index;
}

static void decode_arguments(Decoder *decoder, Instruction *instruction, bool is_range)
{
    const uint8_t *bytes = bytes_at(decoder, instruction->pc);
    uint32_t count =
        (uint32_t)read_field(bytes, is_range ? register_range_count : register_list_count);
    uint32_t first = (uint32_t)read_field(bytes, register_range_first);
    if (is_range ? first + count > MAX_REGISTERS : count > MAX_LIST_ARGUMENTS) {
        fail_at(decoder, instruction->pc, "its format cannot name these %u registers", count);
        return;
    }
    uint16_t *registers = arena_allocate(decoder->arena, count, sizeof *registers);
    for (uint32_t i = 0; i < count; i++)
        registers[i] = (uint16_t)(is_range ? first + i : read_field(bytes, register_list[i]));
    instruction->registers = registers;
    instruction->count = count;
}

static DexTable table_of(Use use)
{
    if (use == USE_STRING)
        return DEX_STRINGS;
    return use < USE_GET_FIELD ? DEX_TYPES : use < USE_CALL_STATIC ? DEX_FIELDS : DEX_METHODS;
}

static void decode_link(Decoder *decoder, Instruction *instruction)
{
    Symbols *symbols = &decoder->file->table->symbols;
    if (instruction->use == USE_UNSUPPORTED) {
        Symbol lack = symbol_intern(symbols, register_opcodes[instruction->opcode].mnemonic);
        instruction->link = link_intern(symbols, LINK_STRING, NULL, lack, NULL);
        return;
    }
    Reader from = decoder->reader;
    from.offset = decoder->start + 2 * (size_t)instruction->pc;
    instruction->link =
        dex_link(decoder->file, &from, table_of(instruction->use), (uint32_t)instruction->c);
}

static void decode_registers(Instruction *instruction, const uint8_t *bytes)
{
    const BitField *fields = register_format(instruction->opcode)->registers;
    instruction->a = (int32_t)read_field(bytes, fields[0]);
    instruction->b = (int32_t)read_field(bytes, fields[1]);
    instruction->c = (int32_t)read_field(bytes, fields[2]);
    if (register_is_2addr(instruction->opcode)) {
        instruction->c = instruction->b;
        instruction->b = instruction->a;
    }
}

static int64_t decode_constant(uint8_t opcode, const uint8_t *bytes)
{
    uint64_t bits = (uint64_t)read_signed(bytes, register_format(opcode)->constant)
                    << register_constant_shift(opcode);
    return register_opcodes[opcode].operands[0] == 'n' ? (uint32_t)bits : (int64_t)bits;
}

static void decode_instruction(Decoder *decoder, uint32_t pc, uint32_t index)
{
    const uint8_t *bytes = bytes_at(decoder, pc);
    const DalvikOpcodeInfo *info = &register_opcodes[*bytes];
    const DalvikFormatInfo *format = register_format(*bytes);
    Instruction *instruction = &decoder->code->instructions[index];
    *instruction = (Instruction){.pc = pc,
                                 .size = 2 * format->size_units,
                                 .opcode = *bytes,
                                 .flags = info->flags,
                                 .use = info->use};
    decode_registers(instruction, bytes);
    if (format->constant.bits > 0)
        instruction->constant = decode_constant(*bytes, bytes);
    if (format->offset.bits > 0)
        decode_offset(decoder, instruction, read_signed(bytes, format->offset));
    if (format->arguments != ARGUMENTS_NONE)
        decode_arguments(decoder, instruction, format->arguments == ARGUMENTS_RANGE);
    if (format->index.bits > 0) {
        instruction->c = (int32_t)read_field(bytes, format->index);
        decode_link(decoder, instruction);
    }
    if (jumps_back(instruction, index))
        instruction->flags |= INSTRUCTION_TICKS;
}

typedef VECTOR(Handler) Handlers;

// A count of zero or less means that a handler for everything follows the typed ones.
static void decode_catch_list(Decoder *decoder, Reader *list, Handler handler, Handlers *handlers)
{
    int64_t size = reader_sleb128(list, "an encoded_catch_handler");
    int64_t typed_count = size < 0 ? -size : size;
    for (int64_t i = 0; i < typed_count + (size <= 0) && dex_file_spend(decoder->file, list, 2);
         i++) {
        handler.type = i == typed_count ? NULL
                                        : dex_link(decoder->file, list, DEX_TYPES,
                                                   reader_uleb128(list, "type_idx"));
        uint32_t pc = reader_uleb128(list, "a handler's address");
        if (!starts_instruction(decoder, pc))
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
static void decode_tries(Decoder *decoder, uint32_t count)
{
    Reader *reader = &decoder->reader;
    if (count > 0 && decoder->size_units % 2 != 0)
        reader_u16_le(reader, "padding");
    size_t lists_offset = reader->offset + 8 * (size_t)count;
    Handlers handlers = {0};
    for (uint32_t i = 0; i < count && !reader->error->failed; i++) {
        uint32_t start = reader_u32_le(reader, "start_addr");
        uint64_t end = (uint64_t)start + reader_u16_le(reader, "insn_count");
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

static bool read_header(Decoder *decoder, CodeHeader *header)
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

    uint32_t argument_slots =
        descriptor_parameter_slots(code->method->descriptor) + !method_is_static(code->method);
    if (ins_size != argument_slots || ins_size > code->slot_count)
        return fail_at(
            decoder, 0,
            "its arguments need %u registers, but it has %u in all and sets %u aside for them",
            argument_slots, code->slot_count, ins_size);
    if (decoder->size_units > MAX_CODE_UNITS)
        return fail_at(decoder, 0, "it has more than %d code units", MAX_CODE_UNITS);
    return dex_file_spend(decoder->file, reader,
                          code->size_bytes + 8 * (uint64_t)header->try_count);
}

static void decode_body(Decoder *decoder, const CodeHeader *header)
{
    Code *code = decoder->code;
    Error *error = decoder->reader.error;
    code->instructions = arena_allocate(decoder->arena, code->count, sizeof(Instruction));
    for (uint32_t pc = 0; pc < decoder->size_units && !error->failed; pc++)
        if (starts_instruction(decoder, pc))
            decode_instruction(decoder, pc, decoder->index_from[pc]);
    decode_tries(decoder, header->try_count);
    if (header->debug_offset != 0 && !error->failed)
        dex_read_debug_info(decoder->file, header->debug_offset, code, error);
}

Code *register_decode(ClassTable *table, const Method *method, Error *error)
{
    const DexFile *file = dex_file_of(method->owner);
    Code *code = arena_allocate(&table->arena, 1, sizeof *code);
    *code = (Code){.method = method, .core = CORE_REGISTER};
    Decoder decoder = {file, &table->arena, code,
                       .reader = dex_file_reader(file, method->body_offset, "a code_item", error)};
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
