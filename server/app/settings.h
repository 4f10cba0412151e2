/* Every setting, as a flag, a variable and a key of the INI file; the first that is given wins. */
#ifndef APP_SETTINGS_H
#define APP_SETTINGS_H

#include "base/refusal.h"
#include "net/address.h"

#include <stdio.h>

enum { SETTING_TEXT_SIZE = 1024, SETTING_COUNT = 42, COMMAND_MAX_WORDS = 8 };

enum sync_mode { SYNC_NORMAL, SYNC_FULL };

struct settings {
    char host[SETTING_TEXT_SIZE];
    int port;
    char data[SETTING_TEXT_SIZE], base_path[SETTING_TEXT_SIZE];
    char allowed_origins[SETTING_TEXT_SIZE];
    struct networks trusted_proxies;
    bool io_uring, rate_limits;
    int max_connections, max_connections_per_address, max_rooms;
    int seat_hold_s, room_linger_s;
    double review_pace;
    bool look_ahead;
    char games[SETTING_TEXT_SIZE];
    bool guests, registration;
    int password_min_length, password_memory_mib, password_passes;
    int sync, keep_replay_days, keep_guest_days, keep_event_days;
    char site_name[SETTING_TEXT_SIZE], site_logo[SETTING_TEXT_SIZE];
    char public_url[SETTING_TEXT_SIZE]; /* The home page's, which ends with "/"; or "". */
    char time_zone[SETTING_TEXT_SIZE];
    bool members_only;
    char proxy_user_header[SETTING_TEXT_SIZE], frame_ancestors[SETTING_TEXT_SIZE];
    char webhook_url[SETTING_TEXT_SIZE], webhook_secret[SETTING_TEXT_SIZE];
    int webhook_format, webhook_language;
    char cluster[SETTING_TEXT_SIZE], cluster_credentials[SETTING_TEXT_SIZE];
    int cluster_snapshot_records;
    int log_level, log_format;
    char web_client[SETTING_TEXT_SIZE];
};

/* What was given for each setting, before it is checked. A zeroed struct has nothing. */
struct given_settings {
    struct given_setting {
        char text[SETTING_TEXT_SIZE];
        char source[96]; /* Such as "--port" or "nolpan.ini line 3"; "" if it was not given. */
    } values[SETTING_COUNT];
};

/* The arguments that are not settings. */
struct command_words {
    const char *list[COMMAND_MAX_WORDS];
    int count;
};

/* settings_sources.c */

/* Gathers the flags in `arguments`, then `environment`, then the file, and last PORT. Both lists
 * end with NULL. */
bool settings_gather(char *const *arguments, char *const *environment, struct given_settings *given,
                     struct command_words *words, struct refusal *why);

/* settings_file.c: each adds what `given` does not have yet. */

bool settings_read_file(const char *path, struct given_settings *given, struct refusal *why);
bool settings_read_ini(const char *name, const char *text, size_t length,
                       struct given_settings *given, struct refusal *why);

/* settings.c */

/* The index of a setting, whatever the letter case, and with '_' or ' ' for '-'; else -1. */
int settings_find(const char *name);
/* The name that was probably meant, or NULL. */
const char *settings_suggest(const char *name);
/* Refuses `name`, as it was spelled at `source`. */
bool settings_refuse_unknown(const char *name, const char *source, struct refusal *why);
bool settings_give(struct given_setting *setting, const char *text, const char *source,
                   struct refusal *why);

/* Checks what was given, and fills in the defaults. */
bool settings_resolve(const struct given_settings *given, struct settings *settings,
                      struct refusal *why);
/* As an INI file, with the source of each value. */
void settings_print(const struct given_settings *given, const struct settings *settings, FILE *out);
void settings_print_help(FILE *out);

#endif
