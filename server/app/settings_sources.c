/* Settings from flags and variables, and the order of the three sources. */
#include "app/settings.h"

#include "base/log.h"

#define VARIABLE_PREFIX "NOLPAN_"

enum { NAME_SIZE = 96 };

struct gathering {
    struct given_settings *given;
    struct given_setting config; /* Where the file is: a flag or a variable, but not a key. */
};

static struct given_setting *find_setting(struct gathering *gathering, const char *name) {
    if (text_is_word(name, "config"))
        return &gathering->config;
    int index = settings_find(name);
    return index < 0 ? NULL : &gathering->given->values[index];
}

/* Copies what is before '=', and returns what is after it, or NULL. */
static const char *split_at_equals(const char *text, char name[NAME_SIZE]) {
    text_copy(name, NAME_SIZE, text);
    name[strcspn(name, "=")] = '\0';
    text_make_printable(name);
    const char *equals = strchr(text, '=');
    return equals ? equals + 1 : NULL;
}

static bool is_flag(const char *argument) {
    return strncmp(argument, "--", 2) == 0;
}

/* Reads "--name=value" or "--name value". Returns how many arguments that was; 0 when refused. */
static int read_flag(struct gathering *gathering, char *const *arguments, struct refusal *why) {
    char flag[NAME_SIZE];
    const char *value = split_at_equals(arguments[0], flag);
    struct given_setting *setting = find_setting(gathering, flag + 2);
    if (!setting)
        return settings_refuse_unknown(flag + 2, flag, why);
    if (!value && (!arguments[1] || is_flag(arguments[1])))
        return refuse(why, "bad_setting", NULL, "%s needs a value", flag);
    if (!settings_give(setting, value ? value : arguments[1], flag, why))
        return 0;
    return value ? 1 : 2;
}

static bool read_arguments(struct gathering *gathering, char *const *arguments,
                           struct command_words *words, struct refusal *why) {
    bool flags_ended = false;
    while (*arguments) {
        int used = 1;
        if (!flags_ended && strcmp(*arguments, "--") == 0)
            flags_ended = true;
        else if (!flags_ended && is_flag(*arguments))
            used = read_flag(gathering, arguments, why);
        else if (words->count < COMMAND_MAX_WORDS)
            words->list[words->count++] = *arguments;
        else
            return refuse(why, "usage", NULL, "too many arguments, from \"%s\" on", *arguments);
        if (used == 0)
            return false;
        arguments += used;
    }
    return true;
}

static bool read_variable(struct gathering *gathering, const char *entry, struct refusal *why) {
    char variable[NAME_SIZE];
    const char *value = split_at_equals(entry, variable);
    const char *name = variable + strlen(VARIABLE_PREFIX);
    /* A compose file passes on an unset variable as an empty one. */
    if (!value || !value[0])
        return true;
    if (text_is_word(name, "token")) /* The terminal client's. */
        return true;
    struct given_setting *setting = find_setting(gathering, name);
    if (setting)
        return setting->source[0] || settings_give(setting, value, variable, why);
    if (settings_suggest(name))
        return settings_refuse_unknown(name, variable, why);
    /* The prefix is not ours alone: Kubernetes sets NOLPAN_SERVICE_HOST for a service so named. */
    log_warning("ignoring the variable %s, which is no setting", variable);
    return true;
}

bool settings_gather(char *const *arguments, char *const *environment, struct given_settings *given,
                     struct command_words *words, struct refusal *why) {
    struct gathering gathering = {.given = given};
    if (!read_arguments(&gathering, arguments, words, why))
        return false;
    for (; *environment; environment++)
        if (strncmp(*environment, VARIABLE_PREFIX, strlen(VARIABLE_PREFIX)) == 0 &&
            !read_variable(&gathering, *environment, why))
            return false;
    return !gathering.config.text[0] || settings_read_file(gathering.config.text, given, why);
}
