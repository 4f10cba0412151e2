#include "authoring/command.h"

#include "authoring/check_folder.h"
#include "authoring/new_game.h"
#include "base/text.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

enum { EXIT_USAGE = 2, MAX_MATCHES = 100000000 };

static const char usage[] =
    "Usage: nolpan game COMMAND FOLDER\n"
    "A game is a folder with rules.lua and view.js. Its id is the folder's name.\n\n"
    "Commands:\n" AUTHORING_USAGE "\n"
    "Option of dev:\n"
    "  --port N                   listen there (8080, or a free one if that is taken)\n\n"
    "Options of check, which also takes a folder of games:\n"
    "  --matches N                play exactly so many (2000, or as many as fit in 25 s)\n"
    "  --seed N                   the seed of the first match; the next has N + 1 (1)\n";

struct arguments {
    const char *folder;
    struct check_plan plan;
};

static bool read_number(const char *flag, const char *text, int64_t min, int64_t max,
                        int64_t *number, struct refusal *why) {
    char *end;
    errno = 0;
    *number = strtoll(text, &end, 10);
    if (end == text || !text_is_blank(end) || errno || *number < min || *number > max)
        return refuse(why, "usage", NULL,
                      "%s needs a whole number from %" PRId64 " to %" PRId64 ", not \"%.60s\"",
                      flag, min, max, text);
    return true;
}

static bool is_flag(const char *word, const char *flag) {
    return strcspn(word, "=") == strlen(flag) && strncmp(word, flag, strlen(flag)) == 0;
}

/* words[0] is the command. */
static bool read_arguments(int count, char *const *words, bool checking, struct arguments *out,
                           struct refusal *why) {
    for (int i = 1; i < count; i++) {
        const char *word = words[i], *equals = strchr(word, '=');
        bool is_seed = is_flag(word, "--seed");
        if (word[0] != '-' && !out->folder) {
            out->folder = word;
            continue;
        }
        if (!checking || !(is_seed || is_flag(word, "--matches")))
            return refuse(why, "usage", NULL, "game %s does not take \"%.60s\"", words[0], word);
        if (!equals && ++i == count)
            return refuse(why, "usage", NULL, "%s needs a number", word);
        const char *value = equals ? equals + 1 : words[i];
        if (is_seed ? !read_number("--seed", value, 0, UINT32_MAX, &out->plan.seed, why)
                    : !read_number("--matches", value, 1, MAX_MATCHES, &out->plan.matches, why))
            return false;
    }
    if (!out->folder || !out->folder[0])
        return refuse(why, "usage", NULL, "game %s needs a FOLDER", words[0]);
    return true;
}

static bool read_command(int count, char *const *words, bool *checking, struct refusal *why) {
    if (count == 0)
        return refuse(why, "usage", NULL, "game needs a command: new, dev or check");
    *checking = strcmp(words[0], "check") == 0;
    return *checking || strcmp(words[0], "new") == 0 ||
           refuse(why, "usage", NULL, "game takes new, dev or check, not \"%.60s\"", words[0]);
}

static bool wants_help(int count, char *const *words) {
    for (int i = 0; i < count; i++)
        if (strcmp(words[i], "--help") == 0 || strcmp(words[i], "-h") == 0)
            return true;
    return count > 0 && strcmp(words[0], "help") == 0;
}

int authoring_main(int count, char *const *words) {
    if (wants_help(count, words)) {
        fputs(usage, stdout);
        return EXIT_SUCCESS;
    }
    struct arguments arguments = {.plan.seed = 1};
    struct refusal why;
    bool checking = false;
    if (!read_command(count, words, &checking, &why) ||
        !read_arguments(count, words, checking, &arguments, &why)) {
        fprintf(stderr, "nolpan: %s\nTry 'nolpan game --help'.\n", why.message);
        return EXIT_USAGE;
    }
    if (checking)
        return check_folder(arguments.folder, &arguments.plan) ? EXIT_SUCCESS : EXIT_FAILURE;
    if (new_game_write(arguments.folder, stdout, &why))
        return EXIT_SUCCESS;
    fprintf(stderr, "nolpan: %s\n", why.message);
    return EXIT_FAILURE;
}
