#include "terminal/terminal.h"

#include "base/alloc.h"
#include "base/json_read.h"
#include "base/text.h"
#include "games/snake/snake.h"
#include "terminal/offline.h"
#include "terminal/online.h"

#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>

enum { EXIT_USAGE = 2 };

static const char usage[] =
    "Usage: nolpan snake [OPTION...]        play at once, with no server\n"
    "       nolpan snake LINK [OPTION...]   play in the room of an invite link\n"
    "\n"
    "With no link:\n"
    "  --width N, --height N   the board, 4 to 100 (25)\n"
    "  --tick-ms N             time a step, 50 to 1000 (100)\n"
    "  --bots N                an arena with up to 7 bots\n"
    "  --level LEVEL           easy, normal or hard (normal)\n"
    "With a link:\n"
    "  --name NAME             what the others see ($USER)\n"
    "  --password TEXT         the room's password; asked for if left out\n"
    "  NOLPAN_TOKEN            in the environment: play as that token's account\n"
    "\n"
    "Arrows or WASD steer, and Q quits.\n";

static const struct flag {
    const char *name, *key;
    bool number, online;
} flags[] = {
    {"--width", "width", true, false},       {"--height", "height", true, false},
    {"--tick-ms", "tick_ms", true, false},   {"--bots", "bots", true, false},
    {"--level", "level", false, false},      {"--name", "name", false, true},
    {"--password", "password", false, true},
};

struct arguments {
    const char *link;
    json_t *values; /* By each flag's key. */
};

static const struct flag *find_flag(const char *word, size_t length) {
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        if (strlen(flags[i].name) == length && strncmp(flags[i].name, word, length) == 0)
            return &flags[i];
    return NULL;
}

static bool read_value(const struct flag *flag, const char *text, json_t *values,
                       struct refusal *why) {
    char *end;
    long long number = strtoll(text, &end, 10);
    if (flag->number && (end == text || !text_is_blank(end)))
        return refuse(why, "bad_field", NULL, "%s needs a whole number, not \"%s\"", flag->name,
                      text);
    json_t *value = flag->number ? json_integer(number) : json_string(text);
    if (!value)
        return refuse(why, "bad_field", NULL, "%s is not UTF-8 text", flag->name);
    json_object_set_new(values, flag->key, value);
    return true;
}

static bool read_arguments(int argc, char **argv, struct arguments *out, struct refusal *why) {
    for (int i = 0; i < argc; i++) {
        const char *word = argv[i];
        if (*word != '-' && !out->link) {
            out->link = word;
            continue;
        }
        size_t length = strcspn(word, "=");
        const struct flag *flag = find_flag(word, length);
        if (!flag)
            return refuse(why, "unknown_field", NULL, "\"%s\" is not an option; see --help", word);
        if (!word[length] && ++i == argc)
            return refuse(why, "missing_field", NULL, "%s needs a value", word);
        if (!read_value(flag, word[length] ? word + length + 1 : argv[i], out->values, why))
            return false;
    }
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        if (json_object_get(out->values, flags[i].key) && flags[i].online != (out->link != NULL))
            return refuse(why, "bad_field", NULL, "%s is for play %s an invite link", flags[i].name,
                          flags[i].online ? "with" : "without");
    return true;
}

static int play_offline(json_t *values, struct refusal *why) {
    int bots = 0, level = BOT_NORMAL;
    if (!json_read_int(values, "bots", OPTIONAL, 0, SNAKE_MAX_SEATS - 1, &bots, why) ||
        !json_read_choice(values, "level", OPTIONAL, bot_level_names, &level, why))
        return EXIT_USAGE;
    json_object_del(values, "bots");
    json_object_del(values, "level");
    struct game_terms terms = {0};
    json_t *options = snake_game.check_options(&snake_game, values, &terms, why);
    if (!options)
        return EXIT_USAGE;
    int status = EXIT_USAGE;
    if (bots >= terms.max_seats)
        refusal_set(why, "out_of_range", NULL, "a board this narrow has room for %d bots",
                    terms.max_seats - 1);
    else
        status = offline_play(options, bots, (enum bot_level)level, why) ? 0 : EXIT_FAILURE;
    json_decref(options);
    return status;
}

static int play_online(const struct arguments *arguments, struct refusal *why) {
    struct online_request request = {.name = json_text_at(arguments->values, "name"),
                                     .password = json_text_at(arguments->values, "password"),
                                     .token = getenv("NOLPAN_TOKEN")};
    if (!invite_parse(arguments->link, &request.invite, why))
        return EXIT_USAGE;
    if (!*request.name)
        request.name = getenv("USER");
    if (!request.name || text_is_blank(request.name))
        request.name = "Guest";
    return online_play(&request, why) ? 0 : EXIT_FAILURE;
}

int terminal_snake_main(int argc, char **argv) {
    for (int i = 0; i < argc; i++)
        if (strcmp(argv[i], "--help") == 0 || strcmp(argv[i], "-h") == 0)
            return fputs(usage, stdout) < 0;
    if (sodium_init() < 0)
        abort();
    struct arguments arguments = {.values = json_object()};
    struct refusal why = {0};
    int status = EXIT_USAGE;
    if (read_arguments(argc, argv, &arguments, &why))
        status =
            arguments.link ? play_online(&arguments, &why) : play_offline(arguments.values, &why);
    json_decref(arguments.values);
    if (status != 0) {
        text_make_printable(why.message);
        fprintf(stderr, "nolpan snake: %s\n", why.message);
    }
    return status;
}
