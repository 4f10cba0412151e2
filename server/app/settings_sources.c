/* Settings from flags and variables, and the order of the sources. */
#include "app/settings.h"

#include "app/setting_values.h"
#include "base/log.h"

#define VARIABLE_PREFIX "NOLPAN_"
#define PLATFORM_PORT "PORT"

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

/* Kubernetes, and Docker's links, set NAME_PORT=tcp://ADDRESS for each service of that name. */
static bool is_service_link(const char *variable, const char *value) {
    const char *last_word = strrchr(variable, '_') + 1;
    return strcmp(last_word, "PORT") == 0 &&
           (strncmp(value, "tcp://", 6) == 0 || strncmp(value, "udp://", 6) == 0 ||
            strncmp(value, "sctp://", 7) == 0);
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
    if (is_service_link(variable, value)) {
        log_warning("ignoring the variable %s, which holds a service's address, not a port",
                    variable);
        return true;
    }
    struct given_setting *setting = find_setting(gathering, name);
    if (setting)
        return setting->source[0] || settings_give(setting, value, variable, why);
    if (settings_suggest(name))
        return settings_refuse_unknown(name, variable, why);
    /* The prefix is not ours alone: Kubernetes sets NOLPAN_SERVICE_HOST for a service so named. */
    log_warning("ignoring the variable %s, which is no setting", variable);
    return true;
}

/* Hosting platforms set it. It may be meant for another program, so a bad one is only logged. */
static void read_platform_port(struct given_setting *port, const char *value) {
    static const struct setting any_port = {.max = UINT16_MAX};
    if (port->source[0] || !value[0])
        return;
    struct given_setting given;
    struct refusal why;
    int number = 0;
    if (settings_give(&given, value, PLATFORM_PORT, &why) &&
        setting_integer.read(&any_port, given.text, &number, &why))
        *port = given;
    else
        log_warning("ignoring the variable " PLATFORM_PORT ", which is not a port's number");
}

bool settings_gather(char *const *arguments, char *const *environment, struct given_settings *given,
                     struct command_words *words, struct refusal *why) {
    struct gathering gathering = {.given = given};
    if (!read_arguments(&gathering, arguments, words, why))
        return false;
    for (char *const *entry = environment; *entry; entry++)
        if (strncmp(*entry, VARIABLE_PREFIX, strlen(VARIABLE_PREFIX)) == 0 &&
            !read_variable(&gathering, *entry, why))
            return false;
    if (gathering.config.text[0] && !settings_read_file(gathering.config.text, given, why))
        return false;
    for (char *const *entry = environment; *entry; entry++)
        if (strncmp(*entry, PLATFORM_PORT "=", strlen(PLATFORM_PORT "=")) == 0)
            read_platform_port(find_setting(&gathering, "port"), strchr(*entry, '=') + 1);
    return true;
}
