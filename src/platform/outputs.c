#include "platform/outputs.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/hash.h"
#include "base/paths.h"
#include "platform/files.h"
#include "platform/interrupt.h"
#include "platform/shared_folder.h"

typedef enum {
    ROLE_FILE,    /* renamed over its target */
    ROLE_DEVICE,  /* copied into its target, which must stay what it is */
    ROLE_SCRATCH, /* thrown away */
    ROLE_REMOVED, /* the target is removed */
    ROLE_RETIRED  /* the same, if it bears the stamp */
} Role;

typedef struct {
    Role role;
    char *target;
    char *temporary; /* NULL once it has been moved */
    char *displaced; /* what the target held, kept while the commit may still be undone */
    FILE *stream;
    uint64_t tag;
} Output;

struct Outputs {
    ARRAY(Output) list;
    ARRAY(char *) made_folders; /* parents first */
    ARRAY(struct stat) inputs;
    unsigned names_tried;
    const char *saving; /* a way to need less room, or NULL */
};

enum {
    MOST_CREATE_TRIES = 1000,
    BLOCK = 1 << 16,
    SYNCED_AT_ONCE = 16 << 20,
    NANOSECONDS_PER_MILLISECOND = 1000000
};

static const char *remedy_for(int error)
{
    switch (error) {
    case ENOSPC:
    case EDQUOT:
        return "free some space, or write to another disk";
    case EFBIG:
        return "write to a disk that takes larger files, or raise the file size limit";
    case EACCES:
    case EPERM:
    case EROFS:
        return "choose a place where you may write";
    case ENAMETOOLONG:
        return "choose a shorter name";
    default:
        return "choose another name or folder";
    }
}

static Status cannot_write(const Outputs *outputs, const char *path, int error,
                           Diagnostics *diagnostics)
{
    bool can_save = outputs->saving && (error == ENOSPC || error == EDQUOT || error == EFBIG);
    return diagnostics_failure(diagnostics, "cannot write %s: %s; %s%s%s", path, strerror(error),
                               remedy_for(error), can_save ? ", or " : "",
                               can_save ? outputs->saving : "");
}

Outputs *outputs_create(void)
{
    return memory_allocate(1, sizeof(Outputs));
}

void outputs_destroy(Outputs *outputs)
{
    if (!outputs) {
        return;
    }
    for (int i = 0; i < outputs->list.count; i++) {
        Output *output = &outputs->list.items[i];
        if (output->stream) {
            fclose(output->stream);
        }
        if (output->temporary) {
            unlink(output->temporary);
        }
        free(output->target);
        free(output->temporary);
        free(output->displaced);
    }
    /* A folder that holds anything, committed by us or put there by others, stays. */
    for (int i = outputs->made_folders.count - 1; i >= 0; i--) {
        rmdir(outputs->made_folders.items[i]);
        free(outputs->made_folders.items[i]);
    }
    ARRAY_FREE(&outputs->list);
    ARRAY_FREE(&outputs->made_folders);
    ARRAY_FREE(&outputs->inputs);
    free(outputs);
}

void outputs_protect(Outputs *outputs, const char *input_path)
{
    struct stat facts;
    if (stat(input_path, &facts) == 0 && S_ISREG(facts.st_mode)) {
        ARRAY_PUSH(&outputs->inputs, facts);
    }
}

static bool is_input(const Outputs *outputs, const struct stat *facts)
{
    for (int i = 0; i < outputs->inputs.count; i++) {
        const struct stat *input = &outputs->inputs.items[i];
        if (input->st_dev == facts->st_dev && input->st_ino == facts->st_ino) {
            return true;
        }
    }
    return false;
}

/* Like the other helpers that return int, this gives 0 or an errno. */
static int make_folders_for(Outputs *outputs, const char *path)
{
    char *folder = path_folder(path);
    int error = 0;
    if (access(folder, F_OK) != 0 && strcmp(folder, path) != 0) {
        error = make_folders_for(outputs, folder);
        if (!error && mkdir(folder, 0777) == 0) {
            ARRAY_PUSH(&outputs->made_folders, memory_copy_string(folder));
        } else if (!error && errno != EEXIST) {
            error = errno;
        }
    }
    free(folder);
    return error;
}

/* Tries again if the name is taken, or if a failing run has just removed the folder it made. */
static int create_temporary(Outputs *outputs, Output *output, const char *beside)
{
    int error = EEXIST;
    for (int tries = 0; tries < MOST_CREATE_TRIES && (error == EEXIST || error == ENOENT);
         tries++) {
        error = make_folders_for(outputs, beside);
        if (error) {
            continue;
        }
        char *name = temporary_name_beside(beside, outputs->names_tried++);
        output->stream = fopen(name, "wxe");
        if (output->stream) {
            output->temporary = name;
            return 0;
        }
        error = errno;
        free(name);
    }
    return error;
}

/* Leaves `facts` zeroed if there is no file yet. */
static int inspect_target(Outputs *outputs, const char *path, struct stat *facts)
{
    *facts = (struct stat){0};
    int error = make_folders_for(outputs, path);
    if (error || stat(path, facts) != 0) {
        error = error ? error : errno;
        return error == ENOENT && path[0] ? 0 : error;
    }
    if (S_ISDIR(facts->st_mode)) {
        return EISDIR;
    }
    return access(path, W_OK) == 0 ? 0 : errno;
}

/* On success the new output is the last of the list, with its stream open. */
static Status add_output(Outputs *outputs, const char *path, Diagnostics *diagnostics)
{
    struct stat facts;
    int error = inspect_target(outputs, path, &facts);
    bool exists = facts.st_mode != 0;
    if (exists && is_input(outputs, &facts)) {
        return diagnostics_error(diagnostics, NOWHERE,
                                 "%s is an input of this command and would be overwritten; choose "
                                 "another name for the output",
                                 path);
    }
    if (error) {
        return cannot_write(outputs, path, error, diagnostics);
    }

    bool is_device = exists && !S_ISREG(facts.st_mode);
    Output output = {.role = is_device ? ROLE_DEVICE : ROLE_FILE,
                     .target = is_device ? memory_copy_string(path) : file_follow_links(path)};
    const char *spare_folder = getenv("TMPDIR");
    char *spare = string_printf("%s/", spare_folder && spare_folder[0] ? spare_folder : "/tmp");
    error = create_temporary(outputs, &output, is_device ? spare : output.target);
    free(spare);
    if (error) {
        free(output.target);
        return cannot_write(outputs, path, error, diagnostics);
    }
    if (exists && !is_device) {
        fchmod(fileno(output.stream), (facts.st_mode & 0777) | S_IWUSR);
    }
    ARRAY_PUSH(&outputs->list, output);
    return STATUS_OK;
}

static Output *newest(Outputs *outputs)
{
    return &outputs->list.items[outputs->list.count - 1];
}

/* A stream remembers that a write failed but not why, so the cause is found by writing again. */
static int flush_stream(FILE *stream)
{
    static const char padding[BLOCK];
    if (fflush(stream) != 0) {
        return errno;
    }
    if (!ferror(stream)) {
        return 0;
    }
    bool failed = fwrite(padding, sizeof padding, 1, stream) != 1 || fflush(stream) != 0;
    return failed ? errno : EIO;
}

static Status close_stream(const Outputs *outputs, Output *output, Diagnostics *diagnostics)
{
    int error = flush_stream(output->stream);
    if (error) {
        return cannot_write(outputs, output->target, error, diagnostics);
    }
    error = fclose(output->stream) == 0 ? 0 : errno;
    output->stream = NULL;
    return error ? cannot_write(outputs, output->target, error, diagnostics) : STATUS_OK;
}

Status outputs_open(Outputs *outputs, const char *path, FILE **stream, Diagnostics *diagnostics)
{
    Status status = add_output(outputs, path, diagnostics);
    *stream = status == STATUS_OK ? newest(outputs)->stream : NULL;
    return status;
}

/* Only a hint: the sync at the commit reports any error. */
void outputs_start_sync(FILE *stream)
{
    sync_file_range(fileno(stream), 0, 0, SYNC_FILE_RANGE_WRITE);
}

Status outputs_write(Outputs *outputs, const char *path, const void *bytes, size_t count,
                     Diagnostics *diagnostics)
{
    FILE *stream;
    Status status = outputs_open(outputs, path, &stream, diagnostics);
    if (status != STATUS_OK) {
        return status;
    }
    if (count > 0) {
        fwrite(bytes, 1, count, stream);
    }
    return close_stream(outputs, newest(outputs), diagnostics);
}

Status outputs_reserve(Outputs *outputs, const char *path, const char **temporary_path,
                       Diagnostics *diagnostics)
{
    Status status = outputs_write(outputs, path, NULL, 0, diagnostics);
    *temporary_path = status == STATUS_OK ? newest(outputs)->temporary : NULL;
    return status;
}

Status outputs_scratch(Outputs *outputs, const char *path, const char **scratch_path, FILE **stream,
                       Diagnostics *diagnostics)
{
    Status status = outputs_open(outputs, path, stream, diagnostics);
    if (status == STATUS_OK) {
        newest(outputs)->role = ROLE_SCRATCH;
        *scratch_path = newest(outputs)->temporary;
    }
    return status;
}

void outputs_retire(Outputs *outputs, const char *path)
{
    ARRAY_PUSH(&outputs->list, (Output){.role = ROLE_RETIRED, .target = memory_copy_string(path)});
}

void outputs_remove(Outputs *outputs, const char *path)
{
    ARRAY_PUSH(&outputs->list, (Output){.role = ROLE_REMOVED, .target = memory_copy_string(path)});
}

void outputs_tag(Outputs *outputs, const char *temporary_path, uint64_t tag)
{
    for (int i = 0; i < outputs->list.count; i++) {
        if (outputs->list.items[i].temporary == temporary_path) {
            outputs->list.items[i].tag = tag;
        }
    }
}

void outputs_suggest_saving(Outputs *outputs, const char *saving)
{
    outputs->saving = saving;
}

/* The file's modification time, with a hash of the rest of that time, its name, its size and the
 * tag in place of the digits below a millisecond. */
static struct timespec stamped_time(const char *path, const struct stat *facts, uint64_t tag)
{
    const char *name = path_last_name(path);
    struct timespec time = facts->st_mtim;
    time.tv_nsec -= time.tv_nsec % NANOSECONDS_PER_MILLISECOND;
    uint64_t hash = hash_bytes(hash_integer(HASH_START, tag), name, strlen(name));
    hash = hash_integer(hash_integer(hash, (uint64_t)time.tv_sec), (uint64_t)time.tv_nsec);
    hash = hash_integer(hash, (uint64_t)facts->st_size);
    /* Never 0, which every file has where times are coarse. */
    time.tv_nsec += 1 + (long)(hash % (NANOSECONDS_PER_MILLISECOND - 1));
    return time;
}

bool outputs_wrote(const char *path, uint64_t tag)
{
    struct stat facts;
    char *file = file_follow_links(path);
    bool is_stamped = stat(file, &facts) == 0 && S_ISREG(facts.st_mode) &&
                      stamped_time(file, &facts, tag).tv_nsec == facts.st_mtim.tv_nsec;
    free(file);
    return is_stamped;
}

/* Without the sync, a power cut soon after the rename could leave an empty file in place of both
 * the old one and the new. It goes in steps so that an interrupt need not wait for a large file. */
static int stamp_and_sync(const Output *output)
{
    int file = open(output->temporary, O_WRONLY | O_CLOEXEC);
    if (file < 0) {
        return errno;
    }
    struct stat facts = {0};
    int error = 0;
    fstat(file, &facts);
    for (off_t at = 0; at + SYNCED_AT_ONCE < facts.st_size && !error && !interrupt_signal();
         at += SYNCED_AT_ONCE) {
        unsigned flags =
            SYNC_FILE_RANGE_WAIT_BEFORE | SYNC_FILE_RANGE_WRITE | SYNC_FILE_RANGE_WAIT_AFTER;
        bool failed = sync_file_range(file, at, SYNCED_AT_ONCE, flags) != 0;
        error = failed && (errno == EIO || errno == ENOSPC) ? errno : 0;
    }
    futimens(file, (struct timespec[]){{.tv_nsec = UTIME_OMIT},
                                       stamped_time(output->target, &facts, output->tag)});
    if (!error && !interrupt_signal() && fsync(file) != 0 && errno != EINVAL && errno != ENOTSUP) {
        error = errno;
    }
    close(file);
    return error;
}

Status outputs_check(Outputs *outputs, Diagnostics *diagnostics)
{
    for (int i = 0; i < outputs->list.count; i++) {
        Output *output = &outputs->list.items[i];
        int error = output->stream ? flush_stream(output->stream) : 0;
        if (error) {
            return cannot_write(outputs, output->target, error, diagnostics);
        }
    }
    return STATUS_OK;
}

static int copy_to_device(const Output *output)
{
    FILE *from = fopen(output->temporary, "re");
    FILE *to = from ? fopen(output->target, "ae") : NULL;
    int error = to ? 0 : errno;
    char block[BLOCK];
    for (size_t count; to && !error && (count = fread(block, 1, sizeof block, from)) > 0;) {
        error = fwrite(block, 1, count, to) == count ? 0 : errno;
    }
    if (to && fclose(to) != 0 && !error) {
        error = errno;
    }
    if (from) {
        fclose(from);
    }
    return error;
}

/* A second link leaves the target in view until it is replaced, where the file system has links. */
static int displace(Outputs *outputs, Output *output)
{
    struct stat facts;
    if (stat(output->target, &facts) != 0 || !S_ISREG(facts.st_mode) || is_input(outputs, &facts)) {
        return 0;
    }
    char *name = temporary_name_beside(output->target, outputs->names_tried++);
    if ((output->role == ROLE_FILE && link(output->target, name) == 0) ||
        rename(output->target, name) == 0) {
        output->displaced = name;
        return 0;
    }
    int error = errno;
    free(name);
    return error;
}

static int install(Outputs *outputs, Output *output)
{
    if (output->role == ROLE_DEVICE) {
        return copy_to_device(output);
    }
    if (output->role == ROLE_RETIRED && !outputs_wrote(output->target, 0)) {
        return 0;
    }
    int error = displace(outputs, output);
    if (error || output->role != ROLE_FILE) {
        return error;
    }
    if (rename(output->temporary, output->target) != 0) {
        return errno;
    }
    free(output->temporary);
    output->temporary = NULL;
    return 0;
}

static Status install_role(Outputs *outputs, Role role, Diagnostics *diagnostics)
{
    for (int i = 0; i < outputs->list.count; i++) {
        Output *output = &outputs->list.items[i];
        int error = output->role == role ? install(outputs, output) : 0;
        if (error) {
            return cannot_write(outputs, output->target, error, diagnostics);
        }
    }
    return STATUS_OK;
}

/* Drops what the targets held, or after a failure puts it back. */
static void settle(Outputs *outputs, bool succeeded)
{
    for (int i = 0; !succeeded && i < outputs->list.count; i++) {
        const Output *output = &outputs->list.items[i];
        if (output->role == ROLE_FILE && !output->temporary && !output->displaced) {
            unlink(output->target);
        }
    }
    for (int i = outputs->list.count - 1; i >= 0; i--) {
        const Output *output = &outputs->list.items[i];
        if (output->displaced && (succeeded || rename(output->displaced, output->target) == 0)) {
            unlink(output->displaced);
        }
    }
}

static bool is_written(const Outputs *outputs, const char *path)
{
    for (int i = 0; i < outputs->list.count; i++) {
        const Output *output = &outputs->list.items[i];
        if (output->role == ROLE_FILE && file_is_same(output->target, path)) {
            return true;
        }
    }
    return false;
}

static void warn_of_files_left(const Outputs *outputs, Diagnostics *diagnostics)
{
    for (int i = 0; i < outputs->list.count; i++) {
        const Output *output = &outputs->list.items[i];
        struct stat facts;
        if (output->role == ROLE_RETIRED && stat(output->target, &facts) == 0 &&
            S_ISREG(facts.st_mode) && !is_input(outputs, &facts) &&
            !is_written(outputs, output->target)) {
            diagnostics_warning(diagnostics, NOWHERE,
                                "%s is not from this run, and was kept since it may be yours; move "
                                "or delete it, so that it is not taken for this run's",
                                output->target);
        }
    }
}

Status outputs_commit(Outputs *outputs, Diagnostics *diagnostics)
{
    /* Retiring comes before the files, so that a name may be both retired and written. */
    static const Role order[] = {ROLE_DEVICE, ROLE_REMOVED, ROLE_RETIRED, ROLE_FILE};
    Status status = STATUS_OK;
    FolderLocks locks = {0};
    for (int i = 0; i < outputs->list.count && status == STATUS_OK; i++) {
        Output *output = &outputs->list.items[i];
        status = output->stream ? close_stream(outputs, output, diagnostics) : STATUS_OK;
        if (status == STATUS_OK && output->role == ROLE_FILE && !interrupt_signal()) {
            int error = stamp_and_sync(output);
            status = error ? cannot_write(outputs, output->target, error, diagnostics) : STATUS_OK;
            char *folder = path_folder(output->target);
            folder_locks_add(&locks, folder);
            free(folder);
        }
    }
    folder_locks_acquire(&locks);
    if (interrupt_signal()) {
        status = STATUS_INTERRUPTED;
    }
    for (int i = 0; i < COUNT_OF(order) && status == STATUS_OK; i++) {
        status = install_role(outputs, order[i], diagnostics);
    }
    settle(outputs, status == STATUS_OK);
    for (int i = 0; i < locks.count && status == STATUS_OK; i++) {
        temporary_names_sweep(locks.items[i].descriptor);
        fsync(locks.items[i].descriptor);
    }
    if (status == STATUS_OK) {
        warn_of_files_left(outputs, diagnostics);
    }
    folder_locks_release(&locks);
    return status;
}
