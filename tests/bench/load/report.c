#include "bench/load/load.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

/* Of all its threads; 0 is this process. */
static int64_t cpu_ns(int pid) {
    clockid_t clock;
    struct timespec used;
    if (clock_getcpuclockid(pid, &clock) != 0 || clock_gettime(clock, &used) != 0)
        fail("--pid: there is no process %d", pid);
    return (int64_t)used.tv_sec * NS_A_SECOND + used.tv_nsec;
}

static double resident_mb(int pid) {
    char path[64], line[128] = "";
    snprintf(path, sizeof path, "/proc/%d/statm", pid);
    FILE *file = fopen(path, "r");
    if (!file || !fgets(line, sizeof line, file))
        fail("cannot read %s", path);
    fclose(file);
    return strtod(line + strcspn(line, " "), NULL) * (double)sysconf(_SC_PAGESIZE) / 1e6;
}

struct usage usage_now(const struct load *load) {
    return (struct usage){now_ns(), load->options.pid ? cpu_ns(load->options.pid) : 0, cpu_ns(0)};
}

static int compare(const void *a, const void *b) {
    int64_t left = *(const int64_t *)a, right = *(const int64_t *)b;
    return (left > right) - (left < right);
}

static double percentile_ms(const struct buffer *sorted_ns, size_t percent) {
    size_t at = (sorted_ns->length / sizeof(int64_t) - 1) * percent / 100;
    return (double)((const int64_t *)sorted_ns->data)[at] / NS_A_MS;
}

void report_run(struct load *load, struct usage before, struct usage after) {
    struct buffer *delays = &load->delays_ns;
    if (!load->moves)
        fail("nothing was played in the time measured");
    qsort(delays->data, delays->length / sizeof(int64_t), sizeof(int64_t), compare);
    int pid = load->options.pid;
    double wall_ns = (double)(after.at_ns - before.at_ns);
    double server_ns = (double)(after.server_cpu_ns - before.server_cpu_ns);
    double pace = (double)load->moves * NS_A_SECOND / wall_ns;
    double own_cores = (double)(after.own_cpu_ns - before.own_cpu_ns) / wall_ns;
    double p50 = percentile_ms(delays, 50), p99 = percentile_ms(delays, 99);
    double worst = percentile_ms(delays, 100), each_us = server_ns / 1e3 / (double)load->moves;
    if (load->options.json) {
        printf("{\"per_second\":%.1f,\"p50_ms\":%.4f,\"p99_ms\":%.4f,\"max_ms\":%.4f,"
               "\"generator_cores\":%.3f,\"moves\":%" PRId64 ",\"matches\":%" PRId64,
               pace, p50, p99, worst, own_cores, load->moves, load->matches);
        if (pid)
            printf(",\"cpu_us\":%.3f,\"cores\":%.3f,\"memory_mb\":%.2f", each_us,
                   server_ns / wall_ns, resident_mb(pid));
        puts("}");
        return;
    }
    printf("%.0f %s a second; every diff arrived, in order\n", pace, load->game->moves);
    printf("%s: median %.2f ms, p99 %.2f ms, worst %.2f ms\n", load->game->delay, p50, p99, worst);
    if (pid)
        printf("server: %.0f%% of a core, %.1f us each, %.1f MB resident\n",
               100 * server_ns / wall_ns, each_us, resident_mb(pid));
    printf("generator: %.0f%% of a core%s\n", 100 * own_cores,
           own_cores > 0.95 ? ", so the limit may be its own" : "");
}

void report_memory(const struct load *load) {
    printf(load->options.json ? "{\"memory_mb\":%.2f}\n" : "server: %.1f MB resident\n",
           resident_mb(load->options.pid));
}

void report_return(const struct load *load) {
    printf(load->options.json ? "{\"return_seconds\":%.3f}\n"
                              : "every room was playing again %.2f s after the server went away\n",
           (double)(now_ns() - load->dropped_ns) / NS_A_SECOND);
}
