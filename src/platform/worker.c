#include "platform/worker.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    BLOCK = 1 << 16,
    MOST_PRINTED = 1 << 16,
    OWN_CHANNEL = STDERR_FILENO + 1
};

static void become_worker(int channel, int output, pid_t parent)
{
    /* Ctrl-C is for the parent, which then ends its workers in order. */
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    if (getppid() != parent) {
        _exit(1);
    }
    int nothing = open("/dev/null", O_RDWR);
    dup2(nothing, STDIN_FILENO);
    dup2(nothing, STDOUT_FILENO);
    dup2(output, STDERR_FILENO);
    dup2(channel, OWN_CHANNEL);
    fcntl(OWN_CHANNEL, F_SETFD, FD_CLOEXEC);
    closefrom(OWN_CHANNEL + 1);
}

int worker_start(Worker *worker, int (*work)(void *context, int channel), void *context)
{
    int channel[2], output[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, channel) != 0) {
        return errno;
    }
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, output) != 0) {
        int error = errno;
        close(channel[0]);
        close(channel[1]);
        return error;
    }
    fflush(NULL);
    pid_t parent = getpid();
    pid_t pid = fork();
    if (pid == 0) {
        become_worker(channel[1], output[1], parent);
        _exit(work(context, OWN_CHANNEL));
    }
    int error = pid < 0 ? errno : 0;
    close(channel[1]);
    close(output[1]);
    if (error) {
        close(channel[0]);
        close(output[0]);
        return error;
    }
    *worker = (Worker){.pid = pid, .channel = channel[0], .output = output[0]};
    return 0;
}

/* Keeps up to about `most` bytes. False at the end of the stream. */
static bool read_waiting(int descriptor, Buffer *buffer, size_t most)
{
    char block[BLOCK];
    ssize_t count;
    while ((count = recv(descriptor, block, sizeof block, MSG_DONTWAIT)) > 0) {
        if (buffer->length < most) {
            buffer_append(buffer, block, (size_t)count);
        }
    }
    return count < 0 && (errno == EAGAIN || errno == EINTR);
}

static void reap(Worker *worker)
{
    int status = 0;
    while (waitpid(worker->pid, &status, 0) < 0 && errno == EINTR) {
    }
    read_waiting(worker->output, &worker->printed, MOST_PRINTED);
    close(worker->channel);
    close(worker->output);
    worker->status = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    worker->pid = 0;
}

void worker_attend(Worker *worker)
{
    if (worker->pid > 0) {
        read_waiting(worker->output, &worker->printed, MOST_PRINTED);
        if (!read_waiting(worker->channel, &worker->received, (size_t)-1)) {
            reap(worker);
        }
    }
}

/* A message is its length, then its bytes. */
bool worker_take(Worker *worker, Buffer *message)
{
    Buffer *received = &worker->received;
    size_t count;
    if (received->length < sizeof count) {
        return false;
    }
    memcpy(&count, received->bytes, sizeof count);
    if (received->length - sizeof count < count) {
        return false;
    }
    buffer_clear(message);
    buffer_append(message, received->bytes + sizeof count, count);
    received->length -= sizeof count + count;
    memmove(received->bytes, received->bytes + sizeof count + count, received->length + 1);
    return true;
}

void worker_interrupt(const Worker *worker)
{
    if (worker->pid > 0) {
        kill(worker->pid, SIGTERM);
    }
}

void worker_free(Worker *worker)
{
    if (worker->pid > 0) {
        kill(worker->pid, SIGKILL);
        reap(worker);
    }
    buffer_free(&worker->received);
    buffer_free(&worker->printed);
    *worker = (Worker){0};
}

static bool send_all(int channel, const char *bytes, size_t count)
{
    for (size_t done = 0; done < count;) {
        ssize_t sent = send(channel, bytes + done, count - done, MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR) {
            return false;
        }
        done += sent > 0 ? (size_t)sent : 0;
    }
    return true;
}

bool channel_send(int channel, const void *bytes, size_t count)
{
    return send_all(channel, (const char *)&count, sizeof count) && send_all(channel, bytes, count);
}

bool channel_receive(int channel, Buffer *message)
{
    size_t count;
    buffer_clear(message);
    if (recv(channel, &count, sizeof count, MSG_WAITALL) != (ssize_t)sizeof count) {
        return false;
    }
    char *bytes = buffer_reserve(message, count);
    if (recv(channel, bytes, count, MSG_WAITALL) != (ssize_t)count) {
        return false;
    }
    bytes[count] = '\0';
    message->length = count;
    return true;
}
