#include "app/game_dev.h"

#include "app/dev_site.h"
#include "app/serve.h"
#include "base/alloc.h"
#include "base/calendar.h"
#include "base/text.h"
#include "games/dropin/folder_disk.h"

#include <errno.h>
#include <ftw.h>
#include <netinet/in.h>
#include <stdlib.h>
#include <uv.h>

enum { EXIT_USAGE = 2, OPEN_FOLDERS = 4 };

struct dev {
    struct given_settings given;
    struct settings settings;
    const char *folder;
    bool names_port;
    struct dev_log *log;
    struct dev_watch *watch;
    struct http_port http;
};

/* No variable and no file counts: they may name a real server's data or cluster. */
static bool read_arguments(struct dev *dev, char **arguments, struct refusal *why) {
    static char *const no_variables[] = {NULL};
    for (char **word = arguments; *word; word++) {
        bool is_port = strcmp(*word, "--port") == 0 || strncmp(*word, "--port=", 7) == 0;
        if ((*word)[0] == '-' && !is_port)
            return refuse(why, "usage", NULL, "game dev does not take \"%.60s\"", *word);
        dev->names_port |= is_port;
    }
    struct command_words words = {0};
    if (!settings_gather(arguments, no_variables, &dev->given, &words, why) ||
        !settings_resolve(&dev->given, &dev->settings, why))
        return false;
    if (words.count > 1)
        return refuse(why, "usage", NULL, "game dev does not take \"%.60s\"", words.list[1]);
    dev->folder = words.list[0];
    return (dev->folder && dev->folder[0]) || refuse(why, "usage", NULL, "game dev needs a FOLDER");
}

static bool make_data_folder(struct settings *settings, struct refusal *why) {
    static const char name[] = "/nolpan-dev-XXXXXX";
    size_t length = sizeof settings->data - sizeof name;
    int error = uv_os_tmpdir(settings->data, &length);
    if (error)
        return refuse(why, "no_data", NULL, "TMPDIR cannot be used: %s", uv_strerror(error));
    memcpy(settings->data + length, name, sizeof name);
    return mkdtemp(settings->data) ||
           refuse(why, "no_data", NULL, "cannot make a folder in %.*s: %s", (int)length,
                  settings->data, strerror(errno));
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    return remove(path);
}

static void start(void *self, const struct serve_parts *parts) {
    struct dev *dev = self;
    dev->http = parts->http;
    dev->watch = dev_watch_create(dev->folder, parts->catalog, parts->jobs);
    printf("\nOpen  http://127.0.0.1:%d/dev  to play every seat.\nA save reloads it; Ctrl+C "
           "stops.\n\n",
           ntohs(((const struct sockaddr_in *)&parts->bound)->sin_port));
    fflush(stdout);
}

static int64_t turn(void *self, int64_t now_ms) {
    return dev_watch_turn(((struct dev *)self)->watch, now_ms);
}

static bool handle(void *self, const struct http_request *request) {
    struct dev *dev = self;
    struct dev_site site = {dev->http, dev->watch, dev->log, strrchr(dev->settings.data, '-') + 1};
    return dev_site_handle(&site, request);
}

static bool serve_on_some_port(struct dev *dev, struct refusal *why) {
    struct serve_extension extension = {dev, start, turn, handle};
    if (serve_extended(&dev->settings, &extension, why))
        return true;
    if (dev->names_port || strcmp(why->code, "cannot_listen") != 0)
        return false;
    dev->settings.port = 0;
    return serve_extended(&dev->settings, &extension, why);
}

static bool run(struct dev *dev, struct refusal *why) {
    struct settings *settings = &dev->settings;
    if (!folder_holds_game(dev->folder)) {
        refusal_set(why, "bad_game", NULL, "%.120s is no folder with a rules.lua", dev->folder);
        if (!folder_name_near_miss(dev->folder, why))
            refusal_set(why, "bad_game", NULL,
                        "%.120s is no folder with a rules.lua; 'nolpan game new FOLDER' makes one",
                        dev->folder);
        return false;
    }
    if (!make_data_folder(settings, why))
        return false;
    text_copy(settings->host, sizeof settings->host, "127.0.0.1");
    text_copy(settings->frame_ancestors, sizeof settings->frame_ancestors, "'self'");
    settings->rate_limits = false;
    calendar_use_zone(settings->time_zone);
    dev->log = dev_log_create();
    bool served = serve_on_some_port(dev, why);
    dev_watch_destroy(dev->watch);
    dev_log_destroy(dev->log);
    nftw(settings->data, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    return served;
}

int game_dev_main(char **words) {
    struct dev *dev = alloc_zeroed(1, sizeof *dev);
    struct refusal why;
    int status = EXIT_SUCCESS;
    if (!read_arguments(dev, words, &why)) {
        fprintf(stderr, "nolpan: %s\nTry 'nolpan game --help'.\n", why.message);
        status = EXIT_USAGE;
    } else if (!run(dev, &why)) {
        fprintf(stderr, "nolpan: %s\n", why.message);
        status = EXIT_FAILURE;
    }
    free(dev);
    return status;
}
