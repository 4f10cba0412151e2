/* The kinds of setting that give a server its own name, address, zone and webhook. */
#include "app/setting_values.h"

#include "app/settings.h"
#include "base/calendar.h"
#include "base/text.h"
#include "base/url.h"
#include "webhook/signature.h"

#include <strings.h>

static bool read_name(const struct setting *setting, const char *text, void *value,
                      struct refusal *why) {
    return text_clean(text, setting->name, setting->max, value, why) ||
           refuse(why, "bad_setting", NULL, "must be 1 to %d characters of UTF-8", setting->max);
}

/* A missing scheme is not guessed: a secret would travel in the clear. */
static bool read_url(const char *text, struct url *url, struct refusal *why) {
    const char *fault = strncasecmp(text, "http", 4) == 0 && strstr(text, "://")
                            ? url_read(text, url)
                            : "does not begin with https:// or http://";
    return !fault || refuse(why, "bad_setting", NULL, "must be an address, and this one %s", fault);
}

static bool is_printable(const char *text) {
    char copy[SETTING_TEXT_SIZE];
    snprintf(copy, sizeof copy, "%s", text);
    text_make_printable(copy);
    return strcmp(copy, text) == 0;
}

static bool read_public_url(const struct setting *setting, const char *text, void *value,
                            struct refusal *why) {
    enum { MAX_LENGTH = 400 };
    (void)setting;
    struct url url;
    *(char *)value = '\0';
    if (!text[0])
        return true;
    if (!read_url(text, &url, why))
        return false;
    if (strpbrk(text, "?#\"'<>\\|`") || strlen(text) > MAX_LENGTH || !is_printable(text))
        return refuse(why, "bad_setting", NULL,
                      "must be the home page's address, such as https://games.example.com/, not "
                      "\"%s\"",
                      text);
    snprintf(value, SETTING_TEXT_SIZE, "%s://%s%.*s%s", url.tls ? "https" : "http", url.authority,
             MAX_LENGTH, url.path, url.path[strlen(url.path) - 1] == '/' ? "" : "/");
    return true;
}

static bool read_zone(const struct setting *setting, const char *text, void *value,
                      struct refusal *why) {
    (void)setting;
    return calendar_find_zone(text, value, SETTING_TEXT_SIZE, why);
}

static bool read_header_name(const struct setting *setting, const char *text, void *value,
                             struct refusal *why) {
    (void)setting;
    static const char letters[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_";
    text_copy(value, SETTING_TEXT_SIZE, text);
    return !text[strspn(text, letters)] ||
           refuse(why, "bad_setting", NULL,
                  "must be a header's name, such as Remote-User, not \"%s\"", text);
}

/* Neither a refusal nor check-config repeats a secret. */
static bool read_secret_url(const struct setting *setting, const char *text, void *value,
                            struct refusal *why) {
    (void)setting;
    text_copy(value, SETTING_TEXT_SIZE, text);
    return !text[0] || read_url(text, &(struct url){0}, why);
}

static bool read_signing_secret(const struct setting *setting, const char *text, void *value,
                                struct refusal *why) {
    (void)setting;
    text_copy(value, SETTING_TEXT_SIZE, text);
    return !text[0] || signature_is_secret(text) ||
           refuse(why, "bad_setting", NULL,
                  "must be whsec_ and base64, as from: echo whsec_$(openssl rand -base64 32)");
}

static void show_secret(const struct setting *setting, const void *value, struct buffer *out) {
    (void)setting;
    buffer_append_text(out, *(const char *)value ? "***" : "");
}

const struct setting_kind setting_name = {"NAME", read_name, setting_show_text};
const struct setting_kind setting_public_url = {"URL", read_public_url, setting_show_text};
const struct setting_kind setting_zone = {"ZONE", read_zone, setting_show_text};
const struct setting_kind setting_header = {"HEADER", read_header_name, setting_show_text};
const struct setting_kind setting_secret_url = {"URL", read_secret_url, show_secret};
const struct setting_kind setting_signing_secret = {"SECRET", read_signing_secret, show_secret};
