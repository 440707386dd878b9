#include "platform/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/buffer.h"
#include "base/paths.h"

enum {
    MOST_LINKS = 40
};

FileFacts file_facts(const char *path)
{
    struct stat file;
    if (stat(path, &file) != 0) {
        return (FileFacts){.kind = FILE_MISSING};
    }
    /* Unsigned, so that a date centuries away wraps round instead of overflowing. */
    uint64_t modified = (uint64_t)file.st_mtim.tv_sec * 1000000000 + (uint64_t)file.st_mtim.tv_nsec;
    FileKind other = S_ISDIR(file.st_mode) ? FILE_FOLDER : FILE_SPECIAL;
    return (FileFacts){S_ISREG(file.st_mode) ? FILE_REGULAR : other, file.st_size,
                       (int64_t)modified};
}

bool file_exists(const char *path)
{
    return access(path, F_OK) == 0;
}

bool file_is_readable(const char *path)
{
    return access(path, R_OK) == 0;
}

static bool names_file(const char *path, const struct stat *file)
{
    struct stat named;
    return stat(path, &named) == 0 && named.st_dev == file->st_dev && named.st_ino == file->st_ino;
}

bool file_is_same(const char *path, const char *other)
{
    struct stat file;
    return stat(other, &file) == 0 && names_file(path, &file);
}

bool file_is_standard_output(const char *path)
{
    struct stat output;
    return fstat(STDOUT_FILENO, &output) == 0 && names_file(path, &output);
}

char *file_follow_links(const char *path)
{
    char *current = memory_copy_string(path);
    for (int hops = 0; hops < MOST_LINKS; hops++) {
        char link[PATH_MAX];
        ssize_t length = readlink(current, link, sizeof link - 1);
        if (length <= 0) {
            break;
        }
        link[length] = '\0';
        char *folder = path_folder(current);
        free(current);
        current = link[0] == '/' ? memory_copy_string(link) : string_printf("%s/%s", folder, link);
        free(folder);
    }
    return current;
}

int file_view_open(FileView *view, const char *path)
{
    *view = (FileView){0};
    int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0) {
        return errno;
    }
    struct stat file;
    int error = fstat(descriptor, &file) == 0 ? 0 : errno;
    if (!error && S_ISREG(file.st_mode) && file.st_size > 0) {
        void *bytes = mmap(NULL, (size_t)file.st_size, PROT_READ, MAP_PRIVATE, descriptor, 0);
        if (bytes == MAP_FAILED) {
            error = errno;
        } else {
            *view = (FileView){bytes, (size_t)file.st_size};
        }
    }
    close(descriptor);
    return error;
}

void file_view_close(FileView *view)
{
    if (view->count > 0) {
        munmap((void *)view->bytes, view->count);
    }
    *view = (FileView){0};
}

static int compare_names(const void *left, const void *right)
{
    return strcmp(*(char *const *)left, *(char *const *)right);
}

FileNames file_names_in(const char *folder)
{
    FileNames names = {0};
    DIR *listing = opendir(folder);
    if (!listing) {
        return names;
    }
    for (const struct dirent *entry; (entry = readdir(listing));) {
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) {
            ARRAY_PUSH(&names, memory_copy_string(entry->d_name));
        }
    }
    closedir(listing);
    if (names.count > 1) {
        qsort((void *)names.items, (size_t)names.count, sizeof *names.items, compare_names);
    }
    return names;
}

void file_names_free(FileNames *names)
{
    for (int i = 0; i < names->count; i++) {
        free(names->items[i]);
    }
    ARRAY_FREE(names);
}
