/* Writing to a child process. */
#include <string.h>

#include "base/memory.h"
#include "platform/child.h"
#include "support/testing.h"

/* The pipe borrows pages of a large buffer, and the reader is still behind when the write ends. */
TEST(a_buffer_may_change_as_soon_as_it_is_written)
{
    const size_t size = 3 << 20;
    char shell[] = "sh", option[] = "-c", slow_reader[] = "dd bs=64 status=none | tr -s az";
    Child child;
    assert_int_equal(child_start(&child, (char *[]){shell, option, slow_reader, NULL}), 0);
    char *bytes = memset(memory_allocate(size, 1), 'a', size);
    assert_true(child_write(&child, bytes, size));
    memset(bytes, 'z', size);
    assert_true(child_finish(&child));
    assert_string_equal(buffer_string(&child.printed), "a");
    child_free(&child);
    free(bytes);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_buffer_may_change_as_soon_as_it_is_written),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
