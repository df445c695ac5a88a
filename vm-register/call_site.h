// The call sites of invoke-custom, which is to dex what invokedynamic is to a class file.
//
// A call site is an array of values: its bootstrap method, a name, a type, and then the arguments
// for the bootstrap method.
#ifndef VM_REGISTER_CALL_SITE_H
#define VM_REGISTER_CALL_SITE_H

#include "vm-register/dex_file.h"

typedef enum {
    DEX_HANDLE_INVOKE_STATIC = 4, // Those before it read and write fields.
    DEX_HANDLE_INVOKE_INSTANCE,
    DEX_HANDLE_INVOKE_CONSTRUCTOR,
    DEX_HANDLE_INVOKE_DIRECT,
    DEX_HANDLE_INVOKE_INTERFACE,
} DexHandleKind;

typedef struct {
    uint32_t kind;
    const Link *member;
} DexHandle;

typedef struct {
    DexHandle bootstrap;
    Symbol name, descriptor;
    uint32_t argument_count;
    Reader arguments; // At the first.
} DexCallSite;

bool dex_method_handle(const DexFile *file, Reader *from, uint32_t index, DexHandle *handle);
bool dex_call_site(const DexFile *file, Reader *from, uint32_t index, DexCallSite *site);
// What it links to: the static method `call` of a generated class, Host$$Site$INDEX.
const Link *dex_call_site_link(const Class *host, Reader *from, uint32_t index);

#endif
