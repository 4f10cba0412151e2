/* The subcommands. The exit status is 0 for success, 1 for a failure, and 2 for bad usage. */
#include "api/branding/logo.h"
#include "app/game_dev.h"
#include "app/health.h"
#include "app/part_settings.h"
#include "app/serve.h"
#include "app/version.h"
#include "authoring/command.h"
#include "base/alloc.h"
#include "base/calendar.h"
#include "base/log.h"
#include "store/maintenance.h"
#include "terminal/terminal.h"
#include "webhook/delivery.h"

#include <sodium.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { EXIT_USAGE = 2 };

struct invocation {
    struct given_settings given;
    struct settings settings;
    struct command_words words; /* The first is the subcommand. */
};

struct command {
    const char *name, *usage;
    int min_arguments, max_arguments;
    bool (*run)(const struct invocation *invocation, struct refusal *why);
};

static bool check_client_folder(const struct settings *settings, struct refusal *why) {
    struct stat status;
    if (settings->web_client[0] &&
        (stat(settings->web_client, &status) != 0 || !S_ISDIR(status.st_mode)))
        return refuse(why, "bad_setting", NULL, "web-client must be a folder, and %s is none",
                      settings->web_client);
    return true;
}

static bool run_serve(const struct invocation *invocation, struct refusal *why) {
    return check_client_folder(&invocation->settings, why) && serve(&invocation->settings, why);
}

static bool run_health(const struct invocation *invocation, struct refusal *why) {
    if (!health_check(&invocation->settings, why))
        return false;
    puts("ok");
    return true;
}

static bool run_check_config(const struct invocation *invocation, struct refusal *why) {
    struct buffer logo = {0};
    if (!check_client_folder(&invocation->settings, why) ||
        !logo_read(invocation->settings.site_logo, &logo, why))
        return false;
    buffer_free(&logo);
    settings_print(&invocation->given, &invocation->settings, stdout);
    return true;
}

static bool run_backup(const struct invocation *invocation, struct refusal *why) {
    return maintenance_backup(invocation->settings.data, invocation->words.list[1], why);
}

static bool run_restore(const struct invocation *invocation, struct refusal *why) {
    if (!maintenance_restore(invocation->settings.data, invocation->words.list[1], why))
        return false;
    /* Run without the server's settings, it fills a folder that no server reads. */
    char *folder = realpath(invocation->settings.data, NULL);
    log_info("restored into the data folder %s", folder ? folder : invocation->settings.data);
    free(folder);
    return true;
}

static bool publish_to_cluster(const void *settings, const char *operation, const json_t *arguments,
                               struct refusal *why) {
    struct cluster_settings cluster = settings_for_cluster(settings);
    return cluster_publish_write(&cluster, operation, arguments, why);
}

static void write_home_address(const struct settings *settings, struct buffer *out) {
    const char *host = settings->host;
    if (!host[0] || strcmp(host, "0.0.0.0") == 0 || strcmp(host, "::") == 0)
        host = "127.0.0.1";
    if (settings->public_url[0])
        buffer_append_text(out, settings->public_url);
    else
        buffer_printf(out, strchr(host, ':') ? "http://[%s]:%d%s" : "http://%s:%d%s", host,
                      settings->port, settings->base_path);
}

static bool run_invite(const struct invocation *invocation, const struct admin_publisher *publisher,
                       struct refusal *why) {
    const struct settings *settings = &invocation->settings;
    struct buffer home = {0};
    write_home_address(settings, &home);
    bool made = maintenance_invite(settings->data, buffer_text(&home), invocation->words.count - 2,
                                   invocation->words.list + 2, publisher, stdout, why);
    if (made && !settings->public_url[0])
        fputs("Set public-url for links that begin with the address that friends use.\n", stderr);
    buffer_free(&home);
    return made;
}

static bool run_admin(const struct invocation *invocation, struct refusal *why) {
    const struct command_words *words = &invocation->words;
    struct admin_publisher to_cluster = {&invocation->settings, publish_to_cluster};
    const struct admin_publisher *publisher = invocation->settings.cluster[0] ? &to_cluster : NULL;
    struct receiver receiver = settings_for_webhook(&invocation->settings);
    if (words->count == 2 && text_is_word(words->list[1], "test-webhook"))
        return delivery_test(&receiver, stdout, why);
    if (words->count > 1 && text_is_word(words->list[1], "invite"))
        return run_invite(invocation, publisher, why);
    return maintenance_admin(invocation->settings.data, words->count - 1, words->list + 1,
                             publisher, stdout, why);
}

static const struct command commands[] = {
    {"serve", "  serve                      run the server\n", 0, 0, run_serve},
    {"health", "  health                     ask a running server whether it is well\n", 0, 0,
     run_health},
    {"check-config", "  check-config               check the settings, and print them\n", 0, 0,
     run_check_config},
    {"backup", "  backup FILE                copy the database, also while the server runs\n", 1, 1,
     run_backup},
    {"restore", "  restore FILE               put a backup in place, with the server stopped\n", 1,
     1, run_restore},
    {"admin",
     MAINTENANCE_ADMIN_USAGE
     "  admin test-webhook         post a greeting, and show what the receiver answered\n",
     0, COMMAND_MAX_WORDS, run_admin},
};

static void print_help(FILE *out) {
    fputs("Usage: nolpan COMMAND [--SETTING VALUE]...\n"
          "A self-hosted multiplayer game server.\n\nCommands:\n",
          out);
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        fputs(commands[i].usage, out);
    fputs(AUTHORING_USAGE
          "  snake [LINK]               play Snake in this terminal\n"
          "\nOptions:\n"
          "  --config FILE              read settings from an INI file\n"
          "  -h, --help                 show this help\n"
          "  -V, --version              show the version\n\n"
          "Settings, with their defaults. Each is also a variable, such as NOLPAN_BASE_PATH,\n"
          "and a key in the file; a flag beats a variable, and a variable beats the file.\n",
          out);
    settings_print_help(out);
}

static bool has_option(char *const *arguments, const char *word, const char *letter) {
    for (; *arguments && strcmp(*arguments, "--") != 0; arguments++)
        if (strcmp(*arguments, word) == 0 || strcmp(*arguments, letter) == 0)
            return true;
    return false;
}

static const struct command *choose_command(const struct command_words *words,
                                            struct refusal *why) {
    const char *name = words->count ? words->list[0] : "";
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        const struct command *command = &commands[i];
        if (strcmp(name, command->name) != 0)
            continue;
        if (words->count - 1 < command->min_arguments)
            refusal_set(why, "usage", NULL, "%s needs a FILE", name);
        else if (words->count - 1 > command->max_arguments)
            refusal_set(why, "usage", NULL, "%s does not take \"%s\"", name,
                        words->list[1 + command->max_arguments]);
        else
            return command;
        return NULL;
    }
    if (name[0])
        refusal_set(why, "usage", NULL, "unknown command \"%s\"", name);
    else
        refusal_set(why, "usage", NULL, "name a command, such as serve");
    return NULL;
}

static int report(const struct refusal *why, bool to_log) {
    if (to_log)
        log_error("%s", why->message);
    else
        fprintf(stderr, "nolpan: %s\n", why->message);
    bool misused = strcmp(why->code, "usage") == 0;
    if (misused)
        fputs("Try 'nolpan --help'.\n", stderr);
    return misused || strcmp(why->code, "bad_setting") == 0 ? EXIT_USAGE : EXIT_FAILURE;
}

static int run_command(char *const *arguments, struct invocation *invocation) {
    struct refusal why;
    if (!settings_gather(arguments, environ, &invocation->given, &invocation->words, &why))
        return report(&why, false);
    const struct command *command = choose_command(&invocation->words, &why);
    if (!command || !settings_resolve(&invocation->given, &invocation->settings, &why))
        return report(&why, false);
    log_configure((enum log_level)invocation->settings.log_level,
                  (enum log_format)invocation->settings.log_format);
    calendar_use_zone(invocation->settings.time_zone);
    return command->run(invocation, &why) ? EXIT_SUCCESS : report(&why, command->run == run_serve);
}

int main(int argc, char **argv) {
    if (argc < 2) {
        print_help(stderr);
        return EXIT_USAGE;
    }
    /* A client, with options of its own and none of the server's settings. */
    if (strcmp(argv[1], "snake") == 0)
        return terminal_snake_main(argc - 2, argv + 2);
    if (sodium_init() < 0) {
        fputs("nolpan: libsodium cannot start\n", stderr);
        return EXIT_FAILURE;
    }
    if (argc > 2 && strcmp(argv[1], "game") == 0 && strcmp(argv[2], "dev") == 0 &&
        !has_option(argv + 3, "--help", "-h"))
        return game_dev_main(argv + 3);
    /* Nor do an author's tools read the server's settings. */
    if (strcmp(argv[1], "game") == 0)
        return authoring_main(argc - 2, argv + 2);
    if (has_option(argv + 1, "--help", "-h") || strcmp(argv[1], "help") == 0) {
        print_help(stdout);
        return EXIT_SUCCESS;
    }
    if (has_option(argv + 1, "--version", "-V")) {
        puts("nolpan " NOLPAN_VERSION);
        return EXIT_SUCCESS;
    }
    struct invocation *invocation = alloc_zeroed(1, sizeof *invocation);
    int status = run_command(argv + 1, invocation);
    free(invocation);
    return status;
}
