#include "rooms/room/new_bot.h"

#include "base/alloc.h"
#include "rooms/room/members.h"
#include "rooms/room/people.h"

#include <stdio.h>

static bool is_name_in_use(const struct room *room, const char *name) {
    FOR_EACH_PERSON(person, room)
        if (strcmp(person->player->name, name) == 0)
            return true;
    return false;
}

static struct identity *make_bot(const struct room *room) {
    static const char *const stars[] = {"Vega",  "Sirius", "Altair", "Rigel",
                                        "Deneb", "Mira",   "Spica",  "Castor"};
    struct player bot = {.guest = true};
    id_generate(&room->hub->rng, bot.id);
    for (size_t i = 0; i == 0 || is_name_in_use(room, bot.name); i++) {
        const char *star = stars[i % COUNT_OF(stars)];
        if (i < COUNT_OF(stars))
            snprintf(bot.name, sizeof bot.name, "%s", star);
        else
            snprintf(bot.name, sizeof bot.name, "%s %zu", star, i / COUNT_OF(stars) + 1);
    }
    return identity_create(&bot);
}

struct member *new_bot_add(struct room *room, enum bot_level level) {
    struct identity *player = make_bot(room);
    struct member *bot = members_add(people_add(room, player));
    identity_release(player);
    bot->is_bot = true;
    bot->level = level;
    return bot;
}
