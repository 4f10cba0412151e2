#include "bench/load/options.h"

#include "base/alloc.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char help[] =
    "Usage: nolpan-load [OPTIONS]\n"
    "\n"
    "Fills a server of your own with players, and reports its pace and latency. Fails unless the\n"
    "rate is kept and every diff reaches everyone in its room, in order. Start the server with\n"
    "--rate-limits off and a data folder that you can throw away: guests and rooms stay in it.\n"
    "\n"
    "  --host HOST       default 127.0.0.1\n"
    "  --port PORT       default 8080\n"
    "  --second-port N   of another node of a cluster. The players of each room sit there, once "
    "it\n"
    "                    is made on --port; or with --rejoin, they come back there\n"
    "  --path PATH       of the WebSocket; default /ws\n"
    "  --game GAME       minesweeper (default): co-op rooms that place flags; snake: arenas;\n"
    "                    or omok: rooms of 2 that play match after match\n"
    "  --rooms N         default 250\n"
    "  --players N       in each room; default 4, or 2 for omok\n"
    "  --spectators N    in each room; default 0\n"
    "  --idle N          more connections, which only say hello; default 0\n"
    "  --rate N          flags a second, over all rooms; default 0: as fast as they are answered\n"
    "  --at-once N       players of a room who place a flag together; default 1\n"
    "  --moves N         in a match of omok, an odd number; default 41\n"
    "  --stop-at N       play only so many moves of omok in each room, and report the memory\n"
    "  --seconds N       to measure; default 5. Ctrl-C ends that early, with the report\n"
    "  --warm-up-ms N    to play before that; default 1000\n"
    "  --pid PID         a server on this machine: also report its CPU time and memory\n"
    "  --like-pages      each room comes from its own loopback address, so that the limits can\n"
    "                    stay on, and its players ask for look-ahead\n"
    "  --spaced          put a space in each flag, so that the server's full JSON parser reads it\n"
    "  --rejoin          wait for the server to restart, and time the return to play\n"
    "  --dialect NAME    nolpan (default); for the benchmark's peers bare, socket.io, colyseus\n"
    "                    or boardgame.io\n"
    "  --json            report as one JSON object\n"
    "\n"
    "Would this machine carry 4,000 players who each move twice a second?\n"
    "  nolpan-load --rooms 1000 --rate 8000 --pid \"$(pidof nolpan)\"\n";

void fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fflush(stdout);
    fputs("nolpan-load: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(EXIT_FAILURE);
}

struct flag {
    const char *name;
    const char **text;
    bool *on;
    int *number, min, max;
};

static void set_value(const struct flag *flag, const char *value) {
    if (!value)
        fail("%s needs a value", flag->name);
    if (flag->text) {
        *flag->text = value;
        return;
    }
    char *end;
    long number = strtol(value, &end, 10);
    if (end == value || *end || number < flag->min || number > flag->max)
        fail("%s must be a whole number from %d to %d", flag->name, flag->min, flag->max);
    *flag->number = (int)number;
}

static void check_omok(const struct options *options) {
    if (options->players != 2 || options->spectators || options->idle || options->at_once > 1 ||
        options->rate || options->rejoin)
        fail("omok takes 2 --players, and none of --spectators, --idle, --at-once, --rate and "
             "--rejoin");
    if (options->moves % 2 == 0)
        fail("--moves must be odd, since the first player wins");
    if (options->stop_at >= options->moves || (options->stop_at >= 0 && !options->pid))
        fail("--stop-at must be less than --moves, and needs a --pid");
}

static void check(const struct options *options) {
    bool snake = strcmp(options->game, "snake") == 0;
    if (strcmp(options->game, "omok") == 0)
        check_omok(options);
    else if (options->stop_at >= 0)
        fail("--stop-at needs the --game omok");
    if (options->at_once > options->players)
        fail("--at-once must not be more than --players");
    if (snake && (options->players > 8 || options->rate || options->rejoin))
        fail("snake takes at most 8 --players, and neither --rate nor --rejoin");
    if ((snake || options->rejoin) && strcmp(options->dialect, "nolpan") != 0)
        fail("snake and --rejoin need the --dialect nolpan");
    if (options->rejoin && options->pid)
        fail("--pid does not go with --rejoin, since a restart changes it");
}

struct options options_read(int count, char **words) {
    struct options options = {.host = "127.0.0.1",
                              .port = 8080,
                              .path = "/ws",
                              .game = "minesweeper",
                              .dialect = "nolpan",
                              .rooms = 250,
                              .moves = 41,
                              .stop_at = -1,
                              .at_once = 1,
                              .seconds = 5,
                              .warm_up_ms = 1000};
    const struct flag flags[] = {
        {"--host", .text = &options.host},
        {"--port", .number = &options.port, 1, 65535},
        {"--second-port", .number = &options.second_port, 1, 65535},
        {"--path", .text = &options.path},
        {"--game", .text = &options.game},
        {"--dialect", .text = &options.dialect},
        {"--rooms", .number = &options.rooms, 1, 100000},
        {"--players", .number = &options.players, 1, MAX_PLAYERS},
        {"--spectators", .number = &options.spectators, 0, 2000},
        {"--idle", .number = &options.idle, 0, 1000000},
        {"--rate", .number = &options.rate, 0, 1000000},
        {"--at-once", .number = &options.at_once, 1, MAX_PLAYERS},
        {"--moves", .number = &options.moves, OMOK_MIN_MOVES, OMOK_MAX_MOVES},
        {"--stop-at", .number = &options.stop_at, 0, OMOK_MAX_MOVES},
        {"--seconds", .number = &options.seconds, 1, 3600},
        {"--warm-up-ms", .number = &options.warm_up_ms, 0, 600000},
        {"--pid", .number = &options.pid, 1, 1 << 22},
        {"--like-pages", .on = &options.like_pages},
        {"--spaced", .on = &options.spaced},
        {"--rejoin", .on = &options.rejoin},
        {"--json", .on = &options.json},
    };
    for (int at = 1; at < count; at++) {
        if (strcmp(words[at], "--help") == 0 || strcmp(words[at], "-h") == 0) {
            fputs(help, stdout);
            exit(EXIT_SUCCESS);
        }
        size_t i = 0;
        while (i < COUNT_OF(flags) && strcmp(flags[i].name, words[at]) != 0)
            i++;
        if (i == COUNT_OF(flags))
            fail("unknown option %s; see --help", words[at]);
        if (flags[i].on)
            *flags[i].on = true;
        else
            set_value(&flags[i], words[++at]);
    }
    if (!options.players)
        options.players = strcmp(options.game, "omok") == 0 ? 2 : 4;
    check(&options);
    return options;
}
