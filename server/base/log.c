#include "base/log.h"

#include "base/json_write.h"
#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <time.h>

enum { MAX_MESSAGE_BYTES = 1024 };

/* The only mutable globals: there is one standard error, and it is set up once. */
static struct {
    enum log_level least_level;
    enum log_format format;
    void (*copy)(void *context, enum log_level level, const char *message);
    void *copy_context;
} config = {.least_level = LOG_LEVEL_INFO, .format = LOG_FORMAT_PLAIN};
static _Thread_local bool is_silent;

void log_configure(enum log_level least_level, enum log_format format) {
    config.least_level = least_level;
    config.format = format;
}

void log_copy_to(void (*copy)(void *context, enum log_level level, const char *message),
                 void *context) {
    config.copy = copy;
    config.copy_context = context;
}

void log_silence_this_thread(bool silent) {
    is_silent = silent;
}

void log_line(enum log_level level, const char *format, ...) {
    static const char *const level_names[] = {"debug", "info", "warning", "error"};
    if (level < config.least_level || is_silent)
        return;

    char message[MAX_MESSAGE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    text_make_printable(message);
    if (config.copy)
        config.copy(config.copy_context, level, message);

    char stamp[sizeof "2000-01-01T00:00:00Z"];
    time_t now = time(NULL);
    struct tm utc;
    strftime(stamp, sizeof stamp, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&now, &utc));

    struct buffer line = {0};
    if (config.format == LOG_FORMAT_JSON) {
        json_write_object(&line, NULL);
        json_write_text(&line, "time", stamp);
        json_write_text(&line, "level", level_names[level]);
        json_write_text(&line, "message", message);
        json_end_object(&line);
    } else {
        buffer_printf(&line, "%s %s %s", stamp, level_names[level], message);
    }
    buffer_append_char(&line, '\n');
    fwrite(line.data, 1, line.length, stderr);
    buffer_free(&line);
}
