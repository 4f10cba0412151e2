/* The table of settings. config/nolpan.ini and docs/settings.md list the same ones. */
#include "app/settings.h"

#include "app/setting_values.h"
#include "base/alloc.h"
#include "net/net.h"
#include "store/data_file.h"

#include <assert.h>
#include <ctype.h>

enum { NAME_SIZE = 64, WEEK_S = 7 * 24 * 3600, CENTURY_DAYS = 36500 };

/* In the order of their enums. */
static const char *const sync_modes[] = {"normal", "full", NULL};
static const char *const log_levels[] = {"debug", "info", "warning", "error", NULL};
static const char *const webhook_formats[] = {"json", "discord", "slack", NULL};
static const char *const webhook_languages[] = {"en", "ko", NULL};
static const char *const log_formats[] = {"plain", "json", NULL};

#define SETTING(key, field, type, initial)                                                         \
    .name = (key), .offset = offsetof(struct settings, field), .kind = &setting_##type,            \
    .default_text = (initial)

static const struct setting table[] = {
    {SETTING("host", host, host, ""), .help = "address to bind; every interface if empty"},
    {SETTING("port", port, integer, "8080"), .max = 65535, .help = "else PORT; 0 picks a free one"},
    {SETTING("data", data, folder, "./data"), .min = 1, .sign_of_use = DATA_FILE_NAME,
     .help = "all stored state"},
    {SETTING("base-path", base_path, base_path, "/"), .help = "prefix of every path"},
    {SETTING("trusted-proxies", trusted_proxies, networks, ""),
     .help = "whose X-Forwarded-* headers count"},
    {SETTING("allowed-origins", allowed_origins, origins, ""),
     .help = "other origins whose pages may connect"},
    {SETTING("io-uring", io_uring, switch, "on"), .help = "send in batches where Linux allows"},
    {SETTING("rate-limits", rate_limits, switch, "on"), .help = "off is for load tests"},
    {SETTING("max-connections", max_connections, integer, "50000"), .min = 1,
     .max = NET_MAX_CONNECTIONS, .help = "open at once"},
    {SETTING("max-connections-per-address", max_connections_per_address, integer, "2048"), .min = 1,
     .max = NET_MAX_CONNECTIONS, .help = "from one address"},
    {SETTING("max-rooms", max_rooms, integer, "20000"), .min = 1, .max = 1000000,
     .help = "in memory at once"},
    {SETTING("seat-hold", seat_hold_s, integer, "60"), .max = WEEK_S,
     .help = "seconds others wait for the absent"},
    {SETTING("room-linger", room_linger_s, integer, "120"), .max = WEEK_S,
     .help = "seconds an empty room stays"},
    {SETTING("review-pace", review_pace, real, "15"), .min = 1, .max = 1000000,
     .help = "3BV/s past which a record is held"},
    {SETTING("look-ahead", look_ahead, switch, "on"), .help = "send proved cells before a click"},
    {SETTING("games", games, folder, ""), .help = "a folder of drop-in games"},
    {SETTING("guests", guests, switch, "on"), .help = "play without an account"},
    {SETTING("registration", registration, switch, "on"), .help = "new accounts"},
    {SETTING("password-min-length", password_min_length, integer, "8"), .min = 1, .max = 64,
     .help = "characters in a new password"},
    {SETTING("password-memory-mib", password_memory_mib, integer, "19"), .min = 19, .max = 1024,
     .help = "Argon2id's memory"},
    {SETTING("password-passes", password_passes, integer, "2"), .min = 2, .max = 16,
     .help = "Argon2id's passes"},
    {SETTING("sync", sync, choice, "normal"), .choices = sync_modes,
     .help = "full also survives a power cut"},
    {SETTING("keep-replay-days", keep_replay_days, integer, "30"), .min = 1, .max = CENTURY_DAYS,
     .help = "for replays on no leaderboard"},
    {SETTING("keep-guest-days", keep_guest_days, integer, "90"), .min = 1, .max = CENTURY_DAYS,
     .help = "since a guest was last seen"},
    {SETTING("keep-event-days", keep_event_days, integer, "365"), .min = 1, .max = CENTURY_DAYS,
     .help = "since an event ended"},
    {SETTING("site-name", site_name, name, "Nolpan"), .max = 40, .help = "in titles and previews"},
    {SETTING("site-logo", site_logo, file, ""), .help = "a PNG picture to go with it"},
    {SETTING("public-url", public_url, public_url, ""), .help = "the address that friends use"},
    {SETTING("time-zone", time_zone, zone, "UTC"), .help = "where days and weeks turn over"},
    {SETTING("members-only", members_only, switch, "off"), .help = "strangers can only log in"},
    {SETTING("proxy-user-header", proxy_user_header, header, ""),
     .help = "where a trusted proxy names the account"},
    {SETTING("frame-ancestors", frame_ancestors, origins, ""),
     .help = "origins whose pages may frame this site"},
    {SETTING("webhook-url", webhook_url, secret_url, ""), .help = "where news is posted"},
    {SETTING("webhook-format", webhook_format, choice, "json"), .choices = webhook_formats,
     .help = "json, discord or slack"},
    {SETTING("webhook-language", webhook_language, choice, "en"), .choices = webhook_languages,
     .help = "of discord and slack: en or ko"},
    {SETTING("webhook-secret", webhook_secret, signing_secret, ""),
     .help = "whsec_..., which signs json"},
    {SETTING("cluster", cluster, nats_urls, ""), .help = "NATS URL; its nodes are one service"},
    {SETTING("cluster-credentials", cluster_credentials, file, ""), .help = "a NATS .creds file"},
    {SETTING("cluster-snapshot-records", cluster_snapshot_records, integer, "20000"), .min = 1,
     .max = 100000000, .help = "ledger records between snapshots"},
    {SETTING("log-level", log_level, choice, "info"), .choices = log_levels,
     .help = "debug, info, warning or error"},
    {SETTING("log-format", log_format, choice, "plain"), .choices = log_formats,
     .help = "plain or json"},
    {SETTING("web-client", web_client, folder, ""),
     .help = "serve the client from here (development)"},
};
static_assert(COUNT_OF(table) == SETTING_COUNT, "SETTING_COUNT must count the table");

static void normalise_name(const char *name, char out[NAME_SIZE]) {
    text_copy(out, NAME_SIZE, name);
    for (char *at = out; *at; at++)
        *at = (char)(*at == '_' || *at == ' ' ? '-' : tolower((unsigned char)*at));
}

int settings_find(const char *name) {
    char normal[NAME_SIZE];
    normalise_name(name, normal);
    for (int i = 0; i < SETTING_COUNT; i++)
        if (strcmp(normal, table[i].name) == 0)
            return i;
    return -1;
}

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

static size_t edit_distance(const char *a, const char *b) {
    size_t row[NAME_SIZE];
    size_t length = strlen(a);
    for (size_t i = 0; i < NAME_SIZE; i++)
        row[i] = i;
    for (; *b; b++) {
        size_t diagonal = row[0]++;
        for (size_t i = 1; i <= length; i++) {
            size_t above = row[i];
            row[i] = least(diagonal + (a[i - 1] != *b), least(above, row[i - 1]) + 1);
            diagonal = above;
        }
    }
    return row[length];
}

const char *settings_suggest(const char *name) {
    char normal[NAME_SIZE];
    normalise_name(name, normal);
    const char *nearest = NULL;
    size_t bound = 3;
    for (int i = 0; i < SETTING_COUNT; i++) {
        size_t distance = edit_distance(normal, table[i].name);
        if (distance < bound) {
            bound = distance;
            nearest = table[i].name;
        }
    }
    return nearest;
}

bool settings_refuse_unknown(const char *name, const char *source, struct refusal *why) {
    const char *meant = settings_suggest(name);
    if (meant)
        return refuse(why, "bad_setting", NULL, "%s: unknown setting \"%s\"; did you mean %s?",
                      source, name, meant);
    return refuse(why, "bad_setting", NULL, "%s: unknown setting \"%s\"; nolpan --help lists them",
                  source, name);
}

/* Word processors curl quotes, and Docker's env files leave them on. */
static void drop_quotes(const char **text, size_t *length) {
    static const char *const pairs[][2] = {{"\"", "\""}, {"'", "'"}, {"“", "”"}, {"‘", "’"}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        size_t width = strlen(pairs[i][0]);
        if (*length >= 2 * width && memcmp(*text, pairs[i][0], width) == 0 &&
            memcmp(*text + *length - width, pairs[i][1], width) == 0) {
            *text += width;
            *length -= 2 * width;
            return;
        }
    }
}

bool settings_give(struct given_setting *setting, const char *text, const char *source,
                   struct refusal *why) {
    while (isspace((unsigned char)*text))
        text++;
    size_t length = strlen(text);
    while (length && isspace((unsigned char)text[length - 1]))
        length--;
    drop_quotes(&text, &length);
    if (length >= sizeof setting->text)
        return refuse(why, "bad_setting", NULL, "%s: a value may have %d bytes", source,
                      SETTING_TEXT_SIZE - 1);
    snprintf(setting->text, sizeof setting->text, "%.*s", (int)length, text);
    text_copy(setting->source, sizeof setting->source, source);
    return true;
}

static const char *text_of(const struct given_settings *given, int index) {
    return given->values[index].source[0] ? given->values[index].text : table[index].default_text;
}

static bool check_together(struct settings *settings, struct refusal *why) {
    if (settings->proxy_user_header[0] && !settings->trusted_proxies.count)
        return refuse(why, "bad_setting", "proxy-user-header",
                      "proxy-user-header counts only from a proxy: name it in trusted-proxies");
    /* An origin alone stands for the home page there. */
    char *path =
        settings->public_url[0] ? strchr(strstr(settings->public_url, "//") + 2, '/') : NULL;
    if (path && !path[1])
        text_copy(path, SETTING_TEXT_SIZE - (size_t)(path - settings->public_url),
                  settings->base_path);
    return true;
}

bool settings_resolve(const struct given_settings *given, struct settings *settings,
                      struct refusal *why) {
    for (int i = 0; i < SETTING_COUNT; i++) {
        const struct setting *setting = &table[i];
        struct refusal fault;
        if (!setting->kind->read(setting, text_of(given, i), (char *)settings + setting->offset,
                                 &fault))
            return refuse(why, "bad_setting", setting->name, "%s: %s %s", given->values[i].source,
                          setting->name, fault.message);
    }
    return check_together(settings, why);
}

void settings_print(const struct given_settings *given, const struct settings *settings,
                    FILE *out) {
    for (int i = 0; i < SETTING_COUNT; i++) {
        const struct setting *setting = &table[i];
        struct buffer value = {0};
        if (setting->kind->show)
            setting->kind->show(setting, (const char *)settings + setting->offset, &value);
        else
            buffer_append_text(&value, text_of(given, i));
        const char *quote = strpbrk(buffer_text(&value), "#;") ? "\"" : "";
        const char *source = given->values[i].source;
        struct buffer line = {0};
        buffer_printf(&line, "%s = %s%s%s", setting->name, quote, value.data, quote);
        text_make_printable(line.data);
        fprintf(out, "%-40s # %s\n", line.data, source[0] ? source : "default");
        buffer_free(&line);
        buffer_free(&value);
    }
}

void settings_print_help(FILE *out) {
    for (int i = 0; i < SETTING_COUNT; i++) {
        const struct setting *setting = &table[i];
        char flag[NAME_SIZE];
        snprintf(flag, sizeof flag, "--%s %s", setting->name, setting->kind->placeholder);
        fprintf(out, "  %-32s %s", flag, setting->help);
        if (setting->default_text[0])
            fprintf(out, " (%s)", setting->default_text);
        fputc('\n', out);
    }
}
