/* The kinds of value that a setting can have, and how each is read and shown. */
#ifndef APP_SETTING_VALUES_H
#define APP_SETTING_VALUES_H

#include "base/refusal.h"

struct setting;

struct setting_kind {
    const char *placeholder; /* In --help. */
    /* A refusal's message goes on from the setting's name: "must be ...". */
    bool (*read)(const struct setting *setting, const char *text, void *value, struct refusal *why);
    /* NULL to show the text as it was given. */
    void (*show)(const struct setting *setting, const void *value, struct buffer *out);
};

struct setting {
    const char *name;
    const struct setting_kind *kind;
    size_t offset; /* In struct settings. */
    const char *default_text, *help;
    int min, max;
    const char *const *choices; /* Ends with NULL. */
    const char *sign_of_use; /* A file that a folder holds once the server has used it, or NULL. */
};

extern const struct setting_kind setting_integer, setting_real, setting_switch, setting_choice,
    setting_host, setting_folder, setting_file, setting_nats_urls, setting_base_path,
    setting_origins, setting_networks;
/* club_values.c */
extern const struct setting_kind setting_name, setting_public_url, setting_zone, setting_header,
    setting_secret_url, setting_signing_secret;

void setting_show_text(const struct setting *setting, const void *value, struct buffer *out);

#endif
