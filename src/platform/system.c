#include "platform/system.h"

#include <fcntl.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

#include "base/memory.h"

enum {
    CACHE_LINE = 64,
    HUGE_PAGE = 2 << 20
};

double system_clock(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC_COARSE, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

void system_sleep(double seconds)
{
    time_t whole = (time_t)seconds;
    nanosleep(&(struct timespec){whole, (long)((seconds - (double)whole) * 1e9)}, NULL);
}

bool system_is_terminal(FILE *stream)
{
    return isatty(fileno(stream));
}

int system_terminal_columns(FILE *stream)
{
    struct winsize size;
    return ioctl(fileno(stream), TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
}

void system_occupy_closed_streams(void)
{
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        if (fcntl(stream, F_GETFD) < 0) {
            open("/dev/null", O_RDONLY);
        }
    }
}

void *system_allocate_table(size_t count, size_t size)
{
    size_t alignment = count * size >= HUGE_PAGE / 2 ? HUGE_PAGE : CACHE_LINE;
    void *block = memory_reserve_aligned(count, size, alignment);
#ifdef MADV_HUGEPAGE
    if (alignment == HUGE_PAGE) {
        madvise(block, (count * size + HUGE_PAGE - 1) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
    }
#endif
    return memset(block, 0, count * size);
}
