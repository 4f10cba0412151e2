#include "app/setting_values.h"

#include "app/settings.h"
#include "base/alloc.h"
#include "net/headers.h"

#include <stdlib.h>
#include <unistd.h>

#define DIGITS "0123456789"
#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

static bool holds_only(const char *text, const char *characters) {
    return text[strspn(text, characters)] == '\0';
}

static bool read_integer(const struct setting *setting, const char *text, void *value,
                         struct refusal *why) {
    const char *digits = text + (text[0] == '+');
    long long number = strtoll(digits, NULL, 10);
    if (!digits[0] || !holds_only(digits, DIGITS) || number < setting->min || number > setting->max)
        return refuse(why, "bad_setting", NULL,
                      "must be a whole number from %d to %d, in digits alone, not \"%s\"",
                      setting->min, setting->max, text);
    *(int *)value = (int)number;
    return true;
}

static void show_integer(const struct setting *setting, const void *value, struct buffer *out) {
    (void)setting;
    buffer_append_int(out, *(const int *)value);
}

static bool read_real(const struct setting *setting, const char *text, void *value,
                      struct refusal *why) {
    char *end = NULL;
    double number = strtod(text, &end);
    if (end == text || *end || !holds_only(text, DIGITS "+.") || number < setting->min ||
        number > setting->max)
        return refuse(why, "bad_setting", NULL,
                      "must be a number from %d to %d, such as 12.5, not \"%s\"", setting->min,
                      setting->max, text);
    *(double *)value = number;
    return true;
}

static void show_real(const struct setting *setting, const void *value, struct buffer *out) {
    (void)setting;
    buffer_printf(out, "%g", *(const double *)value);
}

static bool read_switch(const struct setting *setting, const char *text, void *value,
                        struct refusal *why) {
    static const char *const words[][2] = {
        {"off", "on"}, {"false", "true"}, {"no", "yes"}, {"0", "1"}};
    (void)setting;
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        *(bool *)value = text_is_word(text, words[i][1]);
        if (*(bool *)value || text_is_word(text, words[i][0]))
            return true;
    }
    return refuse(why, "bad_setting", NULL, "must be on or off, not \"%s\"", text);
}

static void show_switch(const struct setting *setting, const void *value, struct buffer *out) {
    (void)setting;
    buffer_append_text(out, *(const bool *)value ? "on" : "off");
}

static bool read_choice(const struct setting *setting, const char *text, void *value,
                        struct refusal *why) {
    for (int i = 0; setting->choices[i]; i++) {
        if (text_is_word(text, setting->choices[i])) {
            *(int *)value = i;
            return true;
        }
    }
    struct buffer list = {0};
    for (int i = 0; setting->choices[i]; i++) {
        buffer_append_text(&list, i == 0 ? "" : setting->choices[i + 1] ? ", " : " or ");
        buffer_append_text(&list, setting->choices[i]);
    }
    refusal_set(why, "bad_setting", NULL, "must be %s, not \"%s\"", buffer_text(&list), text);
    buffer_free(&list);
    return false;
}

static void show_choice(const struct setting *setting, const void *value, struct buffer *out) {
    buffer_append_text(out, setting->choices[*(const int *)value]);
}

void setting_show_text(const struct setting *setting, const void *value, struct buffer *out) {
    (void)setting;
    buffer_append_text(out, value);
}

static bool read_host(const struct setting *setting, const char *text, void *value,
                      struct refusal *why) {
    (void)setting;
    char *host = value;
    size_t length = strlen(text);
    int brackets = length > 2 && text[0] == '[' && text[length - 1] == ']';
    snprintf(host, SETTING_TEXT_SIZE, "%.*s", (int)length - 2 * brackets, text + brackets);
    bool has_port = strchr(host, ':') && strchr(host, ':') == strrchr(host, ':');
    if (has_port || !holds_only(host, LETTERS DIGITS ".:-_%"))
        return refuse(why, "bad_setting", NULL,
                      "must be an address or a name, with no scheme or port, not \"%s\"", text);
    return true;
}

/* $HOME, ${HOME}, $(pwd) or %USERPROFILE%. Two letters between "%" are more likely a URL's escape.
 */
static bool has_variable(const char *path) {
    for (const char *at = path; (at = strpbrk(at, "$%")); at++) {
        size_t name_length = strspn(at + 1, LETTERS "_");
        if (*at == '$' ? name_length > 0 || at[1] == '{' || at[1] == '('
                       : name_length > 2 && at[1 + name_length] == '%')
            return true;
    }
    return false;
}

static bool is_in_use(const struct setting *setting, const char *path) {
    struct buffer sign = {0};
    buffer_append_text(&sign, path);
    if (setting->sign_of_use)
        buffer_printf(&sign, "/%s", setting->sign_of_use);
    bool exists = access(buffer_text(&sign), F_OK) == 0;
    buffer_free(&sign);
    return exists;
}

/* `min` is 1 for a folder that is required. */
static bool read_path(const struct setting *setting, const char *text, void *value,
                      struct refusal *why) {
    if (setting->min && !text[0])
        return refuse(why, "bad_setting", NULL, "must name a folder");
    if (text[0] == '~')
        return refuse(why, "bad_setting", NULL,
                      "must be written out in full: only a shell knows the \"~\" in \"%s\"", text);
    if (has_variable(text) && !is_in_use(setting, text))
        return refuse(why, "bad_setting", NULL,
                      "must be written out in full: only a shell knows the variable in \"%s\"",
                      text);
    snprintf(value, SETTING_TEXT_SIZE, "%s", text);
    return true;
}

static bool read_base_path(const struct setting *setting, const char *text, void *value,
                           struct refusal *why) {
    enum { MAX_LENGTH = 128 };
    (void)setting;
    size_t length = strlen(text);
    snprintf(value, SETTING_TEXT_SIZE, "%s%.*s%s", text[0] == '/' ? "" : "/", MAX_LENGTH, text,
             length == 0 || text[length - 1] == '/' ? "" : "/");
    if (length > MAX_LENGTH || !holds_only(text, LETTERS DIGITS "/-._~") || strstr(value, "//") ||
        strstr(value, "/."))
        return refuse(why, "bad_setting", NULL,
                      "must be a path such as /games/, of at most %d ASCII letters, digits and "
                      "\"-._~\", not \"%s\"",
                      MAX_LENGTH, text);
    return true;
}

static bool read_origins(const struct setting *setting, const char *text, void *value,
                         struct refusal *why) {
    (void)setting;
    snprintf(value, SETTING_TEXT_SIZE, "%s", text);
    return origins_check(text, why);
}

static bool read_networks(const struct setting *setting, const char *text, void *value,
                          struct refusal *why) {
    (void)setting;
    return networks_read(text, value, why);
}

/* Neither a refusal nor check-config repeats a URL's password. */
static bool read_nats_urls(const struct setting *setting, const char *text, void *value,
                           struct refusal *why) {
    (void)setting;
    snprintf(value, SETTING_TEXT_SIZE, "%s", text);
    for (const char *url = text; *(url += strspn(url, ", ")); url += strcspn(url, ", ")) {
        size_t scheme = strcspn(url, ":");
        bool is_known = strncasecmp(url, "nats://", 7) == 0 || strncasecmp(url, "tls://", 6) == 0;
        if (!is_known || strcspn(url, ", ") == scheme + strlen("://"))
            return refuse(why, "bad_setting", NULL,
                          "must be one or more URLs such as nats://HOST:4222");
    }
    return true;
}

static void show_nats_urls(const struct setting *setting, const void *value, struct buffer *out) {
    (void)setting;
    for (const char *url = value; *(url += strspn(url, ", ")); url += strcspn(url, ", ")) {
        size_t length = strcspn(url, ", ");
        const char *at = memrchr(url, '@', length);
        buffer_append_text(out, out->length ? "," : "");
        if (at)
            buffer_printf(out, "%.*s://***", (int)strcspn(url, ":"), url);
        buffer_append(out, at ? at : url, at ? length - (size_t)(at - url) : length);
    }
}

const struct setting_kind setting_integer = {"N", read_integer, show_integer};
const struct setting_kind setting_real = {"N", read_real, show_real};
const struct setting_kind setting_switch = {"on|off", read_switch, show_switch};
const struct setting_kind setting_choice = {"WORD", read_choice, show_choice};
const struct setting_kind setting_host = {"ADDRESS", read_host, setting_show_text};
const struct setting_kind setting_folder = {"FOLDER", read_path, setting_show_text};
const struct setting_kind setting_file = {"FILE", read_path, setting_show_text};
const struct setting_kind setting_nats_urls = {"URL", read_nats_urls, show_nats_urls};
const struct setting_kind setting_base_path = {"PATH", read_base_path, setting_show_text};
const struct setting_kind setting_origins = {"LIST", read_origins, NULL};
const struct setting_kind setting_networks = {"LIST", read_networks, NULL};
