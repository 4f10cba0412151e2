#include "app/dev_log.h"

#include "base/alloc.h"
#include "base/json_write.h"
#include "base/log.h"

#include <pthread.h>
#include <stdlib.h>

enum { KEPT_LINES = 500 };

struct dev_log {
    pthread_mutex_t lock;
    int64_t count;
    struct dev_line {
        char *text;
        bool bad;
    } lines[KEPT_LINES]; /* A ring. */
};

static void keep_line(void *context, enum log_level level, const char *message) {
    struct dev_log *log = context;
    pthread_mutex_lock(&log->lock);
    struct dev_line *line = &log->lines[log->count++ % KEPT_LINES];
    free(line->text);
    *line = (struct dev_line){alloc_text(message), level >= LOG_LEVEL_WARNING};
    pthread_mutex_unlock(&log->lock);
}

struct dev_log *dev_log_create(void) {
    struct dev_log *log = alloc_zeroed(1, sizeof *log);
    pthread_mutex_init(&log->lock, NULL);
    log_copy_to(keep_line, log);
    return log;
}

void dev_log_destroy(struct dev_log *log) {
    log_copy_to(NULL, NULL);
    for (int i = 0; i < KEPT_LINES; i++)
        free(log->lines[i].text);
    pthread_mutex_destroy(&log->lock);
    free(log);
}

void dev_log_write(struct dev_log *log, int64_t after, struct buffer *out) {
    pthread_mutex_lock(&log->lock);
    int64_t oldest = log->count > KEPT_LINES ? log->count - KEPT_LINES : 0;
    json_write_array(out, "log");
    for (int64_t i = after > oldest ? after : oldest; i < log->count; i++) {
        const struct dev_line *line = &log->lines[i % KEPT_LINES];
        json_write_object(out, NULL);
        json_write_int(out, "number", i + 1);
        json_write_bool(out, "bad", line->bad);
        json_write_text(out, "text", line->text);
        json_end_object(out);
    }
    json_end_array(out);
    pthread_mutex_unlock(&log->lock);
}
