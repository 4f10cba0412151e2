#include "games/dropin/sandbox/backstop.h"

#include "base/thread_time.h"

enum { NS_A_MS = 1000000, READING_GAP_NS = NS_A_MS / 4, PAUSE_NS = 3 * NS_A_MS };

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
enum { SLOWDOWN = 20 };
#else
enum { SLOWDOWN = 1 };
#endif

struct backstop backstop_start(int limit_ms) {
    return (struct backstop){.left_ns = (int64_t)limit_ms * NS_A_MS * SLOWDOWN,
                             .may_forgive = true};
}

static int64_t wall_time_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 * NS_A_MS + now.tv_nsec;
}

bool backstop_is_passed(struct backstop *backstop) {
    int64_t wall_ns = wall_time_ns();
    if (!backstop->wall_ns)
        backstop->wall_ns = wall_ns;
    if (wall_ns - backstop->wall_ns < READING_GAP_NS)
        return false;
    int64_t cpu_ns = thread_time_ns();
    int64_t spent_ns = backstop->cpu_ns ? cpu_ns - backstop->cpu_ns : READING_GAP_NS;
    backstop->wall_ns = wall_ns;
    backstop->cpu_ns = cpu_ns;
    if (spent_ns > PAUSE_NS && backstop->may_forgive)
        backstop->may_forgive = false;
    else
        backstop->left_ns -= spent_ns;
    return backstop->left_ns < 0;
}
