#include "translate/call_sites/site.h"

#include <string.h>

static const char BUILDER[] = "java/lang/StringBuilder";

bool site_fail(Site *site, const char *format, ...)
{
    Text message = {0};
    text_add(&message, "an invokedynamic in ");
    text_add_binary_name(&message, site->file->class->name);
    text_add(&message, " uses ");
    text_add_binary_name(&message, site->dynamic.bootstrap.member->class_name);
    text_printf(&message, ".%s, but ", site->dynamic.bootstrap.member->name);
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&message, format, arguments);
    va_end(arguments);
    error_set_java(site->from.error, "java/lang/BootstrapMethodError", "%s", text_string(&message));
    text_free(&message);
    return false;
}

void site_begin_call(Site *site)
{
    writer_begin_method(&site->writer, ACC_STATIC, "call", site->dynamic.descriptor);
}

Symbol site_printf(const Site *site, const char *format, ...)
{
    Text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&text, format, arguments);
    va_end(arguments);
    Symbol symbol = symbol_intern(site->writer.symbols, text_string(&text));
    text_free(&text);
    return symbol;
}

static uint32_t argument(Site *site, uint32_t position, PoolTag tag)
{
    uint32_t index = dynamic_argument(&site->dynamic, position);
    if (pool_tag(site->file, index) != tag)
        site_fail(site, "its argument %u is not a %s", position + 1, pool_tag_name(tag));
    return index;
}

Symbol site_class(Site *site, uint32_t position)
{
    return pool_class_name(site->file, &site->from, argument(site, position, POOL_CLASS));
}

Symbol site_string(Site *site, uint32_t position)
{
    uint32_t index = argument(site, position, POOL_STRING);
    const Link *string = pool_link(site->file, &site->from, index, POOL_STRING);
    return string == NULL ? NULL : string->name;
}

Symbol site_method_type(Site *site, uint32_t position)
{
    return pool_method_type(site->file, &site->from, argument(site, position, POOL_METHOD_TYPE));
}

int32_t site_int(Site *site, uint32_t position)
{
    uint32_t index = argument(site, position, POOL_INTEGER);
    return (int32_t)pool_number(site->file, &site->from, index, POOL_INTEGER);
}

bool site_handle(Site *site, uint32_t position, MethodHandle *handle)
{
    uint32_t index = argument(site, position, POOL_METHOD_HANDLE);
    return pool_method_handle(site->file, &site->from, index, handle);
}

void emit_begin_string(Site *site)
{
    emit_with_class(&site->writer, JVM_new, BUILDER);
    emit_plain(&site->writer, JVM_dup);
    emit_member(&site->writer, JVM_invokespecial, BUILDER, "<init>", "()V");
}

// A char[] must go as an Object, since "" + chars does not show its contents.
void emit_append(Site *site, const char *type)
{
    static const char STRING[] = "Ljava/lang/String;";
    const char letter[] = {(char)(*type == 'B' || *type == 'S' ? 'I' : *type), '\0'};
    const char *parameter = letter;
    if (descriptor_letter(type) == 'L')
        parameter = string_starts_with(type, STRING) ? STRING : "Ljava/lang/Object;";
    emit_member(&site->writer, JVM_invokevirtual, BUILDER, "append",
                site_printf(site, "(%s)L%s;", parameter, BUILDER));
}

void emit_append_text(Site *site, Text *text)
{
    if (text->length == 1) {
        emit_int(&site->writer, text->bytes[0]);
        emit_append(site, "C");
    } else if (text->length > 1) {
        emit_string(&site->writer, text_string(text));
        emit_append(site, "Ljava/lang/String;");
    }
    text_clear(text);
}

void emit_return_string(Site *site)
{
    emit_member(&site->writer, JVM_invokevirtual, BUILDER, "toString", "()Ljava/lang/String;");
    emit_plain(&site->writer, JVM_areturn);
}
