#include "app/metrics.h"

#include "app/version.h"
#include "base/embedded.h"

#include <inttypes.h>

static const int lag_bounds_ms[LAG_BUCKET_COUNT] = {1, 2, 5, 10, 25, 100, 500, 2500};

void loop_lag_note(struct loop_lag *lag, int64_t late_ms) {
    lag->count++;
    lag->total_ms += late_ms;
    for (int i = 0; i < LAG_BUCKET_COUNT; i++)
        lag->buckets[i] += late_ms <= lag_bounds_ms[i];
}

static void describe(struct buffer *out, const char *name, const char *type, const char *help) {
    buffer_printf(out, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
}

static void write_one(struct buffer *out, const char *name, const char *type, const char *help,
                      double value) {
    describe(out, name, type, help);
    buffer_printf(out, "%s %.15g\n", name, value);
}

static void write_gauge(struct buffer *out, const char *name, const char *help, uint64_t value) {
    write_one(out, name, "gauge", help, (double)value);
}

static void write_counter(struct buffer *out, const char *name, const char *help, uint64_t value) {
    write_one(out, name, "counter", help, (double)value);
}

/* The keys of `counts` need no escaping. */
static void write_counts(struct buffer *out, const char *name, const char *help, const char *label,
                         const json_t *counts) {
    describe(out, name, "counter", help);
    const char *key;
    json_t *count;
    json_object_foreach((json_t *)counts, key, count)
        buffer_printf(out, "%s{%s=\"%s\"} %" JSON_INTEGER_FORMAT "\n", name, label, key,
                      json_integer_value(count));
}

static void write_net(struct buffer *out, const struct net_stats *net) {
    write_gauge(out, "nolpan_connections", "Open connections of any kind.", net->connections);
    write_gauge(out, "nolpan_websockets", "Open WebSockets.", net->websockets);
    write_gauge(out, "nolpan_queued_bytes", "Output waiting for its readers.", net->queued_bytes);
    write_counter(out, "nolpan_http_requests_total", "HTTP requests.", net->requests);
    write_counter(out, "nolpan_messages_received_total", "WebSocket messages received.",
                  net->messages_received);
    write_counter(out, "nolpan_messages_sent_total", "WebSocket messages sent.",
                  net->messages_sent);
    write_counter(out, "nolpan_sent_bytes_total", "Bytes sent.", net->bytes_sent);
    write_gauge(out, "nolpan_io_uring", "1 while sends go through io_uring.", net->io_uring);
    describe(out, "nolpan_transport_refusals_total", "counter",
             "Connections and requests turned away, by code.");
    for (enum net_refusal refusal = 0; refusal < NET_REFUSAL_COUNT; refusal++)
        buffer_printf(out, "nolpan_transport_refusals_total{code=\"%s\"} %" PRIu64 "\n",
                      net_refusal_code(refusal), net->refusals[refusal]);
}

static void write_hub(struct buffer *out, const struct hub_stats *hub) {
    write_gauge(out, "nolpan_rooms", "Rooms in memory.", hub->rooms);
    write_counter(out, "nolpan_moves_total", "Moves accepted.", hub->moves);
    write_counter(out, "nolpan_matches_finished_total", "Matches finished.", hub->matches_finished);
    write_counts(out, "nolpan_matches_void_total", "Matches whose rules failed, by game.", "game",
                 hub->void_matches);
    write_counts(out, "nolpan_refusals_total", "Messages answered with an error, by code.", "code",
                 hub->refusals);
}

static void write_store(struct buffer *out, struct store *store) {
    struct store_stats stats = store_stats(store);
    struct store_port port = store_port(store);
    describe(out, "nolpan_commit_seconds", "summary", "Time spent in commits.");
    buffer_printf(out, "nolpan_commit_seconds_sum %.6f\nnolpan_commit_seconds_count %" PRIu64 "\n",
                  (double)stats.commit_ns_total / 1e9, stats.commits);
    write_counter(out, "nolpan_commit_failures_total", "Commits that failed and were tried again.",
                  stats.failed_commits);
    write_gauge(out, "nolpan_storage_failing", "1 while commits fail.", port.failing(port.self));
}

static void write_workers(struct buffer *out, const struct workers *workers) {
    static const char *const lanes[JOB_LANE_COUNT] = {
        [JOB_PASSWORD] = "password",   [JOB_DEAL] = "deal",     [JOB_BOT] = "bot",
        [JOB_QUICK_BOT] = "quick_bot", [JOB_REPLAY] = "replay", [JOB_WAKE] = "wake",
        [JOB_PARSE] = "parse"};
    describe(out, "nolpan_jobs_pending", "gauge", "Slow jobs waiting or running, by lane.");
    for (enum job_lane lane = 0; lane < JOB_LANE_COUNT; lane++)
        buffer_printf(out, "nolpan_jobs_pending{lane=\"%s\"} %d\n", lanes[lane],
                      workers_pending(workers, lane));
}

static void write_webhook(struct buffer *out, struct webhook_stats stats) {
    write_counter(out, "nolpan_webhook_deliveries_total", "Messages that the receiver took.",
                  stats.delivered);
    write_counter(out, "nolpan_webhook_failures_total", "Attempts that it did not take.",
                  stats.failed);
}

static void write_lag(struct buffer *out, const struct loop_lag *lag) {
    describe(out, "nolpan_loop_lag_seconds", "histogram", "How late the loop's timers fire.");
    for (int i = 0; i < LAG_BUCKET_COUNT; i++)
        buffer_printf(out, "nolpan_loop_lag_seconds_bucket{le=\"%g\"} %" PRIu64 "\n",
                      lag_bounds_ms[i] / 1e3, lag->buckets[i]);
    buffer_printf(out,
                  "nolpan_loop_lag_seconds_bucket{le=\"+Inf\"} %" PRIu64 "\n"
                  "nolpan_loop_lag_seconds_sum %.3f\nnolpan_loop_lag_seconds_count %" PRIu64 "\n",
                  lag->count, (double)lag->total_ms / 1e3, lag->count);
}

static double seconds_of(uv_timeval_t time) {
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

static void write_process(struct buffer *out, int64_t started_unix_ms) {
    describe(out, "nolpan_build_info", "gauge", "The version, and the build of the web client.");
    buffer_printf(out, "nolpan_build_info{version=\"%s\",build=\"%s\"} 1\n", NOLPAN_VERSION,
                  embedded_build);
    write_one(out, "process_start_time_seconds", "gauge", "Unix time of the start.",
              (double)started_unix_ms / 1e3);
    uv_rusage_t usage;
    if (uv_getrusage(&usage) == 0)
        write_one(out, "process_cpu_seconds_total", "counter", "CPU time of all threads.",
                  seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime));
    size_t resident_bytes;
    if (uv_resident_set_memory(&resident_bytes) == 0)
        write_gauge(out, "process_resident_memory_bytes", "Resident memory.", resident_bytes);
}

void metrics_write(const struct metrics_sources *sources, struct buffer *out) {
    struct net_stats net = net_stats(sources->net);
    struct hub_stats hub = hub_stats(sources->hub);
    write_net(out, &net);
    write_hub(out, &hub);
    write_store(out, sources->store);
    write_workers(out, sources->workers);
    if (sources->webhook)
        write_webhook(out, webhook_stats(sources->webhook));
    write_lag(out, sources->lag);
    write_process(out, sources->started_unix_ms);
}
