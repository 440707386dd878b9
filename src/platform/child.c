#include "platform/child.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "platform/files.h"
#include "platform/interrupt.h"
#include "platform/system.h"

enum {
    PIPE_SIZE = 1 << 20, /* the most that Linux grants to any user */
    DEFAULT_PIPE_SIZE = 1 << 16,
    KEPT_TEXT = 1 << 16, /* at each end of what it prints */
    FLOOD_SIZE = 1 << 30,
    POLL_MILLISECONDS = 50,
    /* Its output closes as it exits, so by then there is little left to wait for. */
    LAST_POLL_MILLISECONDS = 1
};

static void close_end(int *descriptor)
{
    if (*descriptor >= 0) {
        close(*descriptor);
        *descriptor = -1;
    }
}

/* It leads a process group of its own, so that a wrapper script can be killed with its children. */
static int spawn(pid_t *pid, char *const *arguments, int input, int output)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);

    sigset_t restored;
    sigemptyset(&restored);
    sigaddset(&restored, SIGPIPE);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &restored);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETPGROUP);

    int error = posix_spawnp(pid, arguments[0], &actions, &attributes, arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

int child_start(Child *child, char *const *arguments)
{
    int input[2] = {-1, -1};
    int output[2] = {-1, -1};
    pid_t pid = 0;
    int error = pipe2(input, O_CLOEXEC) == 0 && pipe2(output, O_CLOEXEC) == 0
                    ? spawn(&pid, arguments, input[0], output[1])
                    : errno;
    close_end(&input[0]);
    close_end(&output[1]);
    *child = (Child){.pid = error ? 0 : pid, .input = input[1], .output = output[0]};
    if (error) {
        child_free(child);
        return error;
    }
    fcntl(child->input, F_SETFL, O_NONBLOCK);
    fcntl(child->output, F_SETFL, O_NONBLOCK);
#ifdef F_SETPIPE_SZ
    fcntl(child->input, F_SETPIPE_SZ, PIPE_SIZE);
#endif
    return 0;
}

/* True if there may be more at once. */
static bool read_printed(Child *child)
{
    char block[KEPT_TEXT];
    ssize_t count = child->output < 0 ? -1 : read(child->output, block, sizeof block);
    if (count == 0) {
        close_end(&child->output);
    }
    if (count <= 0) {
        return false;
    }
    Buffer *printed = &child->printed;
    if (printed->length > (size_t)3 * KEPT_TEXT) {
        memmove(printed->bytes + KEPT_TEXT, printed->bytes + printed->length - KEPT_TEXT,
                KEPT_TEXT);
        printed->length = (size_t)2 * KEPT_TEXT;
    }
    buffer_append(printed, block, (size_t)count);
    child->printed_count += (size_t)count;
    child->flooded = child->printed_count > FLOOD_SIZE;
    return !child->flooded;
}

/* Leaves it unreaped, so that its group's number cannot pass to a stranger before the kill. */
static bool has_ended(const Child *child)
{
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)child->pid, &info, WEXITED | WNOHANG | WNOWAIT) != 0 ||
           info.si_pid != 0;
}

/* A long wait counts as a short one: it means that we were suspended, and perhaps the child too. */
static void count_idle_time(Child *child, double waited)
{
    child->idle += waited < 1 ? waited : 1;
    if (child->watched_path && waited > 0) {
        int64_t modified = file_facts(child->watched_path).modified;
        child->idle = modified == child->watched_time ? child->idle : 0;
        child->watched_time = modified;
    }
    child->stalled |= child->patience > 0 && child->idle >= child->patience;
}

/* Waits for room in its input or for text from it. False if there is no point in waiting again. */
static bool attend(Child *child)
{
    struct pollfd ends[] = {{.fd = child->input, .events = POLLOUT},
                            {.fd = child->output, .events = POLLIN}};
    double start = system_clock();
    poll(ends, 2, child->output < 0 ? LAST_POLL_MILLISECONDS : POLL_MILLISECONDS);
    if (ends[1].revents) {
        read_printed(child);
    }
    count_idle_time(child, system_clock() - start);
    return !interrupt_signal() && !child->flooded && !child->stalled && !has_ended(child);
}

/* Lends the pipe our own pages, which spares a copy. What follows them is copied, and is more than
 * the pipe holds, so by the time it is all in they have been read and are free to change. The
 * margin is for a wrapper that passes pages on to a pipe of its own. */
static ssize_t write_some(int pipe_end, const char *bytes, size_t count)
{
    size_t copied = PIPE_SIZE + 2 * DEFAULT_PIPE_SIZE;
    if (count > copied) {
        struct iovec lent = {(void *)bytes, count - copied};
        ssize_t written = vmsplice(pipe_end, &lent, 1, SPLICE_F_NONBLOCK);
        if (written >= 0 || errno == EAGAIN) {
            return written;
        }
    }
    return write(pipe_end, bytes, count);
}

bool child_write(Child *child, const void *bytes, size_t count)
{
    for (size_t done = 0; done < count;) {
        if (!attend(child)) {
            return false;
        }
        ssize_t written = write_some(child->input, (const char *)bytes + done, count - done);
        if (written < 0 && errno != EAGAIN && errno != EINTR) {
            return false;
        }
        if (written > 0) {
            done += (size_t)written;
            child->idle = 0;
        }
    }
    return true;
}

static void reap(Child *child)
{
    kill(-child->pid, SIGKILL);
    int status = 0;
    while (waitpid(child->pid, &status, 0) < 0 && errno == EINTR) {
    }
    child->exit_status = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
    child->signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    child->pid = 0;
}

bool child_finish(Child *child)
{
    close_end(&child->input);
    while (attend(child)) {
    }
    reap(child);
    while (read_printed(child)) {
    }
    return child->exit_status == 0 && child->signal == 0;
}

void child_free(Child *child)
{
    if (child->pid > 0) {
        reap(child);
    }
    close_end(&child->input);
    close_end(&child->output);
    buffer_free(&child->printed);
}

const char *child_signal_name(int number)
{
    return strsignal(number);
}
