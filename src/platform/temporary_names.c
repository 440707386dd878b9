#include "platform/temporary_names.h"

#include <dirent.h>
#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <signal.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "base/buffer.h"
#include "base/hash.h"
#include "base/memory.h"
#include "base/paths.h"

/* A process's number means something only on one computer, and there only in one container. */
static char *local_prefix(void)
{
    struct utsname computer = {0};
    struct stat container = {0};
    uname(&computer);
    stat("/proc/self/ns/pid", &container);
    uint64_t hash = hash_bytes(HASH_START, computer.nodename, strlen(computer.nodename));
    return string_printf(".carom-%016" PRIx64 "-", hash_integer(hash, container.st_ino));
}

char *temporary_name_beside(const char *path, unsigned serial)
{
    char *folder = path_folder(path);
    char *prefix = local_prefix();
    char *name = string_printf("%s/%s%ld-%u.tmp", folder, prefix, (long)getpid(), serial);
    free(prefix);
    free(folder);
    return name;
}

static bool is_abandoned(const char *name, const char *prefix)
{
    if (strncmp(name, prefix, strlen(prefix)) != 0 || !path_has_ending(name, ".tmp")) {
        return false;
    }
    long owner = strtol(name + strlen(prefix), NULL, 10);
    return owner > 0 && owner <= INT_MAX && kill((pid_t)owner, 0) != 0 && errno == ESRCH;
}

void temporary_names_sweep(int folder)
{
    struct dirent **entries = NULL;
    int count = scandirat(folder, ".", &entries, NULL, NULL);
    char *prefix = local_prefix();
    for (int i = 0; i < count; i++) {
        if (is_abandoned(entries[i]->d_name, prefix)) {
            unlinkat(folder, entries[i]->d_name, 0);
        }
        free(entries[i]);
    }
    free(prefix);
    free((void *)entries);
}
