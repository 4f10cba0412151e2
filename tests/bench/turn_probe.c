/* Preloaded into the server, this keeps the most CPU time that its loop spent between two polls,
 * as 64 bits of nanoseconds in the file that TURN_PROBE_FILE names. Write zeros there to start
 * again.
 */
#include <dlfcn.h>
#include <fcntl.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/mman.h>
#include <time.h>

static int64_t thread_cpu_ns(void) {
    struct timespec used;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return (int64_t)used.tv_sec * 1000000000 + used.tv_nsec;
}

static volatile int64_t *map_record(void) {
    const char *path = getenv("TURN_PROBE_FILE");
    int file = path ? open(path, O_RDWR) : -1;
    void *record = mmap(NULL, sizeof(int64_t), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (record == MAP_FAILED)
        abort();
    return record;
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's names are reserved. */
int epoll_pwait(int epoll, struct epoll_event *events, int most, int timeout_ms,
                const sigset_t *signals) {
    static int (*real)(int, struct epoll_event *, int, int, const sigset_t *);
    static volatile int64_t *longest_ns;
    static _Thread_local int64_t woke_ns;
    if (!real) {
        *(void **)&real = dlsym(RTLD_NEXT, "epoll_pwait");
        longest_ns = map_record();
    }
    int64_t turn_ns = thread_cpu_ns() - woke_ns;
    if (turn_ns > *longest_ns)
        *longest_ns = turn_ns;
    int count = real(epoll, events, most, timeout_ms, signals);
    woke_ns = thread_cpu_ns();
    return count;
}

int epoll_wait(int epoll, struct epoll_event *events, int most, int timeout_ms) {
    return epoll_pwait(epoll, events, most, timeout_ms, NULL);
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
