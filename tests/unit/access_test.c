// The line between the library, which is trusted, and the program.
#include "runtime/classes/access.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static Class public_class(Symbol name, bool is_library)
{
    return (Class){
        .name = name, .access = ACC_PUBLIC, .format = FORMAT_CLASS_FILE, .is_library = is_library};
}

static void a_program_reaches_only_the_exported_library(void **state)
{
    (void)state;
    Class string = public_class("java/lang/String", true);
    Class unsafe = public_class("jdk/internal/misc/Unsafe", true);
    Class neighbour = public_class("jdk/internal/misc/Neighbour", false);
    assert_true(may_access_class(&neighbour, &string));
    assert_false(may_access_class(&neighbour, &unsafe));
    assert_false(may_access_class(&neighbour, &(Class){.element = &unsafe}));
    assert_false(may_access_class(&(Class){.host = &neighbour}, &unsafe));
    assert_true(may_access_class(&string, &unsafe));
}

static void a_program_cannot_supply_a_class_that_the_library_lacks(void **state)
{
    (void)state;
    Class string = public_class("java/lang/String", true);
    Class impostor = public_class("sun/nio/Missing", false);
    assert_false(may_access_class(&string, &impostor));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_program_reaches_only_the_exported_library),
        cmocka_unit_test(a_program_cannot_supply_a_class_that_the_library_lacks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
