#include "simulation/random_play.h"

#include "base/alloc.h"
#include "base/json_read.h"
#include "games/fixtures.h"
#include "support/test_games.h"

static uint32_t roll(struct world *world, size_t sides) {
    return rng_below(&world->rng, (uint32_t)sides);
}

static struct person *anyone(struct world *world) {
    return &world->people[roll(world, WORLD_PEOPLE)];
}

static json_t *choose_game(struct world *world, const char *type) {
    size_t games = 1, examples = 1;
    while (registry_game_at(test_games(), games))
        games++;
    const struct game *game = registry_game_at(test_games(), roll(world, games));
    while (fixtures_find(game)->examples[examples].options)
        examples++;
    const char *options = fixtures_find(game)->examples[roll(world, examples)].options;
    return json_pack("{ss ss so}", "type", type, "game", game->id, "options",
                     json_loads(options, 0, NULL));
}

static json_t *join_someone(struct world *world) {
    return json_pack("{ss ss sb ss*}", "type", "join", "room", anyone(world)->room_code, "spectate",
                     roll(world, 6) == 0, "password", roll(world, 2) ? "open" : NULL);
}

static json_t *about_a_member(struct person *person, const char *type) {
    const json_t *players = json_object_get(person->room, "players");
    const json_t *chosen = json_array_get(players, roll(person->world, json_array_size(players)));
    return json_pack("{ss ss}", "type", type, "player", json_text_at(chosen, "id"));
}

static json_t *choose_people_command(struct person *person) {
    struct world *world = person->world;
    static const char *const plain[] = {"ready", "ready", "stand", "sit", "sit", "list_removed"};
    uint32_t choice = roll(world, COUNT_OF(plain) + 8);
    switch (choice) {
    case 6:
        return about_a_member(person, "make_host");
    case 7:
        return about_a_member(person, "mute");
    case 8:
        return json_pack("{ss ss sb}", "type", roll(world, 2) ? "unkick" : "mute", "player",
                         anyone(world)->id, "muted", false);
    case 9:
        return json_pack("{ss ss}", "type", "edit_room", "password", "open");
    case 10:
        return json_pack("{ss ss}", "type", "configure", "game", "pingpong");
    case 11:
    case 12:
        return json_pack("{ss sb}", "type", "edit_room", "keep", roll(world, 4) > 0);
    case 13:
        return json_pack("{ss}", "type", roll(world, 3) ? "leave" : "close_room");
    default:
        return json_pack("{ss}", "type", plain[choice]);
    }
}

static json_t *create_room(struct world *world) {
    json_t *message = choose_game(world, "create");
    json_object_set_new(message, "keep", json_boolean(roll(world, 3) == 0));
    return message;
}

static json_t *choose_room_command(struct person *person) {
    struct world *world = person->world;
    if (roll(world, 4) == 0)
        return choose_people_command(person);
    static const char *const plain[] = {"start",   "start",   "start",   "start", "add_bot",
                                        "add_bot", "rematch", "rematch", "sync",  "sync",
                                        "invite",  "leave",   "cursor"};
    uint32_t choice = roll(world, 22);
    switch (choice) {
    case 13:
        return choose_game(world, "configure");
    case 14:
        return create_room(world);
    case 15:
        return choose_game(world, "quick_play");
    case 16:
    case 17:
        return join_someone(world);
    case 18:
        return about_a_member(person, roll(world, 2) ? "kick" : "mute");
    case 19:
        return json_pack("{ss sb}", "type", "lock", "locked", roll(world, 3) == 0);
    case 20:
        return json_pack("{ss ss}", "type", "chat", "text", "\"hi\" \\ 안녕");
    case 21:
        return json_pack("{ss sb}", "type", "invite", "on_arrival", true);
    default:
        return json_pack("{ss}", "type", plain[choice]);
    }
}

static json_t *choose_message(struct person *person) {
    struct world *world = person->world;
    if (!person->room)
        return roll(world, 2) ? join_someone(world) : create_room(world);
    bool can_move = strcmp(json_text_at(person->room, "phase"), "playing") == 0 &&
                    person->seat != VIEWER_SPECTATOR;
    if (!can_move || roll(world, 12) == 0)
        return choose_room_command(person);
    return fixtures_random_message(person_game(person), person->state, person->seat, &world->rng);
}

static void act(struct person *person) {
    struct world *world = person->world;
    if (person->client && roll(world, 60) == 0) {
        person_disconnect(person);
    } else if (person->client) {
        person_send(person, choose_message(person));
    } else {
        /* Sometimes as a second tab of someone else's. */
        if (roll(world, 10) == 0)
            memmove(person->token, anyone(world)->token, sizeof person->token);
        person_connect(person);
        if (roll(world, 2))
            person_send(person, json_pack("{ss}", "type", "look_ahead"));
        if (person->room_code[0])
            person_send(person, json_pack("{ss ss}", "type", "join", "room", person->room_code));
    }
}

/* Makes an account of a guest, so that some matches are rated, or gives one another name. */
static void change_player(struct person *person) {
    static const char *const names[] = {"하늘", "Ari", "ARI", "Bom"};
    char hash[TOKEN_HASH_SIZE];
    token_hash(person->token, hash);
    json_t *stored = json_object_get(json_object_get(person->world->store.tokens, hash), "player");
    if (!stored)
        return;
    if (roll(person->world, 3) > 0)
        json_object_set_new(stored, "guest", json_false());
    json_object_set_new(stored, "name", json_string(names[roll(person->world, COUNT_OF(names))]));
    struct player player = player_from_json(stored);
    hub_update_player(person->world->hub, &player);
}

static void delete_player(struct world *world, const char *id) {
    const char *code;
    json_t *keeper, *next;
    json_object_foreach_safe(world->store.keepers, next, code, keeper)
        if (strcmp(json_text_at(keeper, "id"), id) == 0)
            json_object_del(world->store.keepers, code);
    hub_remove_player(world->hub, id);
}

static void meet_with_a_rarity(struct world *world) {
    switch (roll(world, 12)) {
    case 0:
        hub_close_room(world->hub, anyone(world)->room_code);
        break;
    case 1:
        if (!world->people[0].id[0])
            break;
        json_object_set_new(world->deleted, world->people[0].id, json_true());
        if (roll(world, 2))
            delete_player(world, world->people[0].id);
        else
            hub_ban_player(world->hub, world->people[0].id);
        break;
    case 2:
        world->store.failing = true;
        break;
    case 3:
    case 4:
        world->now_ms += roll(world, 2 * ROOM_LINGER_S) * INT64_C(1000);
        world_turn(world);
        break;
    case 5:
        world_crash(world);
        break;
    default:
        change_player(anyone(world));
    }
}

void random_play_step(struct world *world) {
    uint32_t choice = roll(world, 100);
    if (choice < 45) {
        act(anyone(world));
    } else if (choice < 60) {
        world->now_ms += roll(world, 600);
        world_turn(world);
    } else if (choice < 85) {
        world->store.failing &= roll(world, 3) > 0;
        world_turn(world);
        world_commit(world);
        world_turn(world);
    } else if (choice < 97) {
        if (world->job_count > 0)
            world_finish_job(world, (int)roll(world, (size_t)world->job_count));
    } else {
        meet_with_a_rarity(world);
    }
}
