#include "base/paths.h"

#include <string.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "base/text.h"

char *path_folder(const char *path)
{
    const char *slash = strrchr(path, '/');
    if (!slash) {
        return memory_copy_string(".");
    }
    return string_printf("%.*s", slash == path ? 1 : (int)(slash - path), path);
}

const char *path_last_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_ending(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot && !strchr(dot, '/') ? dot : path + strlen(path);
}

bool path_has_ending(const char *path, const char *ending)
{
    return text_equal_any_case(path_ending(path), ending);
}

bool path_names_device(const char *path)
{
    return text_starts_with(path, "/dev/") && !path_ending(path)[0];
}

char *path_with_ending(const char *path, const char *ending)
{
    return string_printf("%.*s%s", (int)(path_ending(path) - path), path, ending);
}
