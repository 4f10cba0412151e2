/* One line an event on standard error, from any thread. Never pass a token or a password. */
#ifndef BASE_LOG_H
#define BASE_LOG_H

#include <stdbool.h>

enum log_level { LOG_LEVEL_DEBUG, LOG_LEVEL_INFO, LOG_LEVEL_WARNING, LOG_LEVEL_ERROR };
enum log_format { LOG_FORMAT_PLAIN, LOG_FORMAT_JSON };

/* Call once, before any thread starts. */
void log_configure(enum log_level least_level, enum log_format format);
/* Each message that is written also goes to `copy`, on the thread that logs it. Call while no other
 * thread runs; NULL ends it. */
void log_copy_to(void (*copy)(void *context, enum log_level level, const char *message),
                 void *context);
/* While a library that would log a secret is at work. */
void log_silence_this_thread(bool silent);
void log_line(enum log_level level, const char *format, ...) __attribute__((format(printf, 2, 3)));

#define log_debug(...) log_line(LOG_LEVEL_DEBUG, __VA_ARGS__)
#define log_info(...) log_line(LOG_LEVEL_INFO, __VA_ARGS__)
#define log_warning(...) log_line(LOG_LEVEL_WARNING, __VA_ARGS__)
#define log_error(...) log_line(LOG_LEVEL_ERROR, __VA_ARGS__)

#endif
