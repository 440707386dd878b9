#include "platform/loopback.h"

#include <errno.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <poll.h>
#include <signal.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/memory.h"

int loopback_listen(int *port, int *listener)
{
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons((uint16_t)*port),
                                  .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    int made = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (made < 0) {
        return errno;
    }
    setsockopt(made, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    if (bind(made, (struct sockaddr *)&address, size) != 0 || listen(made, SOMAXCONN) != 0 ||
        getsockname(made, (struct sockaddr *)&address, &size) != 0) {
        int error = errno;
        close(made);
        return error;
    }
    *port = ntohs(address.sin_port);
    *listener = made;
    return 0;
}

void loopback_wait(const int *descriptors, int count, double seconds)
{
    struct pollfd *ends = memory_allocate((size_t)count, sizeof *ends);
    for (int i = 0; i < count; i++) {
        ends[i] = (struct pollfd){.fd = descriptors[i], .events = POLLIN};
    }
    poll(ends, (nfds_t)count, (int)(1000 * seconds));
    free(ends);
}

int loopback_secret(void *bytes, size_t count)
{
    return getentropy(bytes, count) == 0 ? 0 : errno;
}

static void become_opener(const char *address)
{
    setsid();
    signal(SIGPIPE, SIG_DFL);
    int nothing = open("/dev/null", O_RDWR);
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        dup2(nothing, stream);
    }
    closefrom(STDERR_FILENO + 1);
    if (getenv("WSL_DISTRO_NAME")) {
        execlp("explorer.exe", "explorer.exe", address, (char *)NULL);
    }
    execlp("xdg-open", "xdg-open", address, (char *)NULL);
}

/* The opener is a grandchild, since it may become the browser and outlive us. */
void loopback_open_browser(const char *address)
{
    pid_t pid = fork();
    if (pid == 0) {
        if (fork() == 0) {
            become_opener(address);
        }
        _exit(0);
    }
    if (pid > 0) {
        waitpid(pid, NULL, 0);
    }
}
