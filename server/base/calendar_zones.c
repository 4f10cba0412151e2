/* Finds a zone in the system's database. The C library would take an unknown name for UTC, and
 * "UTC+9" for nine hours west. */
#include "base/calendar.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { NAME_SIZE = 80, PATTERN_SIZE = 1024 };

static const char *zone_folder(void) {
    const char *folder = getenv("TZDIR");
    return folder && folder[0] ? folder : "/usr/share/zoneinfo";
}

static void tidy(const char *typed, char name[NAME_SIZE]) {
    snprintf(name, NAME_SIZE, "%s", typed + strspn(typed, " "));
    for (size_t length = strlen(name); length > 0 && name[length - 1] == ' '; length--)
        name[length - 1] = '\0';
    for (char *space = name; (space = strchr(space, ' '));)
        *space = '_';
}

/* Zones begin with a capital, unlike the tables beside them, "localtime" and the folder "right",
 * whose clocks count leap seconds. A folder's path ends with a slash. */
static void list_zones(glob_t *found) {
    char pattern[PATTERN_SIZE];
    snprintf(pattern, sizeof pattern, "%s/[[:upper:]]*{,/*,/*/*}", zone_folder());
    glob(pattern, GLOB_BRACE | GLOB_MARK, NULL, found);
}

static bool refuse_zone(const char *typed, const char *likely, bool has_zones,
                        struct refusal *why) {
    if (!has_zones)
        return refuse(why, "bad_setting", NULL,
                      "can only be UTC, since %s holds no zones; install tzdata", zone_folder());
    if (likely)
        return refuse(why, "bad_setting", NULL,
                      "must be a zone's full name: did you mean %s by \"%s\"?", likely, typed);
    return refuse(why, "bad_setting", NULL,
                  "must be UTC or the IANA name of a place, such as Asia/Seoul or "
                  "America/New_York, not \"%s\"",
                  typed);
}

bool calendar_find_zone(const char *typed, char *name, size_t size, struct refusal *why) {
    char wanted[NAME_SIZE];
    tidy(typed, wanted);
    snprintf(name, size, "UTC");
    if (strcasecmp(wanted, "UTC") == 0)
        return true;
    glob_t found = {0};
    list_zones(&found);
    const char *exact = NULL, *likely = NULL;
    for (size_t i = 0; i < found.gl_pathc && wanted[0]; i++) {
        const char *zone = found.gl_pathv[i] + strlen(zone_folder()) + 1;
        const char *slash = strrchr(zone, '/'), *place = strrchr(wanted, '/');
        if (slash && !slash[1])
            continue;
        if (strcasecmp(zone, wanted) == 0)
            exact = zone;
        /* Etc/GMT+9 is not what whoever types GMT+9 means. */
        else if (!likely && slash && strncmp(zone, "Etc/", 4) != 0 &&
                 strcasecmp(slash + 1, place ? place + 1 : wanted) == 0)
            likely = zone;
    }
    if (exact)
        snprintf(name, size, "%s", exact);
    bool known = exact || refuse_zone(typed, likely, found.gl_pathc > 0, why);
    globfree(&found);
    return known;
}
