#include "vm-stack/code.h"

#include "vm-stack/decode.h"
#include "vm-stack/verify.h"

const Code *stack_code_read(ClassTable *table, const Method *method, Error *error)
{
    Code *code = stack_decode(table, method, error);
    return code != NULL && stack_verify(table, code, error) ? code : NULL;
}
