#include "sim/device/code/package.h"

#include "vm-register/quicken.h"

typedef VECTOR(PackageMethod) PackageMethods;

static void verify_class(ClassTable *table, const Class *class, PackageMethods *methods,
                         Error *error)
{
    for (const Method *method = class->methods; method < class->methods + class->method_count;
         method++) {
        const Code *code =
            method->body_offset == 0 ? NULL : class_table_code(table, method, CORE_REGISTER, error);
        if (code != NULL)
            VECTOR_PUSH(methods, (PackageMethod){code, code, 0});
    }
}

static void quicken(ClassTable *table, PackageMethod *method)
{
    const Code *code = method->installed = register_quicken(table, method->verified);
    ((Method *)code->method)->code[CORE_REGISTER] = code;
    for (uint32_t i = 0; i < code->count; i++)
        method->quickened += (code->instructions[i].flags & INSTRUCTION_QUICK) != 0;
}

const Package *package_install(Program *program, const Class *member, bool quickens)
{
    ClassTable *table = program->table;
    Package *package = arena_allocate(&table->arena, 1, sizeof *package);
    PackageMethods methods = {0};
    Error error = {0};
    ClassList classes = program_classes(program, &(Error){0});
    for (size_t i = 0; i < classes.count; i++)
        if (class_same_package(classes.items[i], member))
            verify_class(table, classes.items[i], &methods, &error);
    VECTOR_FOR_EACH (method, &methods) {
        if (quickens && !error.failed)
            quicken(table, method);
        package->instructions += method->verified->count;
        package->code_bytes += method->verified->size_bytes;
        package->quickened += method->quickened;
    }
    package->method_count = (uint32_t)methods.count;
    package->methods =
        arena_copy(&table->arena, methods.items, methods.count, sizeof(PackageMethod));
    package->refusal = error.failed ? arena_string(&table->arena, error.message) : NULL;
    VECTOR_FREE(&methods);
    return package;
}
