/* Seeded events on the real hub, conductor and store, with absences, a meddling organiser and
 * crashes. EVENT_SEEDS says how many, and EVENT_FIRST_SEED where to begin. */
#include "base/alloc.h"
#include "base/json_read.h"
#include "events/attendee.h"
#include "games/fixtures.h"
#include "games/round_choice.h"
#include "support/check.h"
#include "support/faulty_games.h"
#include "support/test_games.h"

#include <inttypes.h>
#include <sodium.h>
#include <stdlib.h>

#define CODE "NGHT42"
#define ORGANISER "organiser"

enum { MOST_ATTENDEES = 14, MOST_ROUNDS = 5, LONGEST_TICK_MS = 500, MINUTE_MS = 60000 };
/* More than a round's wait and limit, and the pause after it, add up to. */
enum { LONGEST_ROUND_MS = 3 * MINUTE_MS };

struct night {
    struct rng rng;
    struct venue *venue;
    struct tally *tally;
    struct attendee attendees[MOST_ATTENDEES];
    int attendee_count, planned_rounds;
    json_t *event; /* As its route answers. */
    int64_t version, must_go_on_by_ms, disk_works_at_ms;
};

static uint32_t roll(struct night *night, size_t sides) {
    return rng_below(&night->rng, (uint32_t)sides);
}

static bool is_in_phase(const struct night *night, const char *phase) {
    return strcmp(json_text_at(night->event, "phase"), phase) == 0;
}

static json_t *ask(struct night *night, const char *operation, json_t *arguments) {
    json_object_set_new(arguments, "at", json_integer(venue_unix_ms(night->venue)));
    return stepped_store_query(&night->venue->store, operation, arguments);
}

/* True if the event has changed. */
static bool follow(struct night *night) {
    int64_t version =
        db_number(night->venue->store.context.db, "SELECT version FROM events", NO_VALUES);
    if (version == night->version)
        return false;
    night->version = version;
    json_t *answer = ask(night, "event_text", json_pack("{ss}", "code", CODE));
    json_t *event = json_loads(json_text_at(answer, "text"), 0, NULL);
    if (json_int_at(event, "round") != json_int_at(night->event, "round"))
        night->must_go_on_by_ms = night->venue->now_ms + LONGEST_ROUND_MS;
    json_decref(answer);
    json_decref(night->event);
    night->event = event;
    tally_follow(night->tally, event);
    return true;
}

/* As a route would. False if it is refused. Call follow() once the tally knows of it. */
static bool change(struct night *night, const char *operation, json_t *arguments) {
    if (night->venue->store.failing) {
        json_decref(arguments);
        return false;
    }
    json_object_update_new(arguments, json_pack("{ss sI}", "code", CODE, "at",
                                                (json_int_t)venue_unix_ms(night->venue)));
    json_t *answer = stepped_store_write(&night->venue->store, operation, arguments);
    bool accepted = !json_object_get(answer, "error");
    json_decref(answer);
    return accepted;
}

static bool organise(struct night *night, const char *operation, json_t *arguments) {
    json_object_set_new(arguments, "by", json_string(ORGANISER));
    return change(night, operation, arguments);
}

static json_t *any_example(struct night *night) {
    size_t games = 1, examples = 1;
    while (registry_game_at(test_games(), games))
        games++;
    /* Minesweeper has several games in one. */
    const struct game *game = roll(night, 3) ? registry_game_at(test_games(), roll(night, games))
                                             : registry_find_game(test_games(), "minesweeper");
    const struct game_example *example = fixtures_find(game)->examples;
    while (example[examples].options)
        examples++;
    return json_pack("{ss so}", "game", game->id, "options",
                     json_loads(example[roll(night, examples)].options, 0, NULL));
}

static json_t *any_round(struct night *night) {
    struct round_choice choice;
    struct refusal why;
    for (bool found = false; !found;) {
        json_t *example = any_example(night);
        found = round_choice_read(test_games(), example, &choice, &why);
        json_decref(example);
        /* Most examples are solo, and rivals have more to go wrong. */
        if (found && choice.solo && roll(night, 3) > 0) {
            round_choice_free(&choice);
            found = false;
        }
    }
    json_t *round =
        json_pack("{ss sO sO si si sb si}", "game", choice.game->id, "options", choice.options,
                  "public_options", choice.public_options, "min_seats", choice.terms.min_seats,
                  "max_seats", choice.terms.max_seats, "against_clock", choice.against_clock,
                  "limit_s", roll(night, 4) ? (choice.solo ? 20 : 120) : 10);
    round_choice_free(&choice);
    return round;
}

static void create_event(struct night *night) {
    json_t *rounds = json_array();
    night->planned_rounds = 2 + (int)roll(night, 2);
    for (int i = 0; i < night->planned_rounds; i++)
        json_array_append_new(rounds, any_round(night));
    char seed[TOKEN_SIZE];
    token_generate(&night->rng, seed);
    json_t *arguments = json_pack("{ss ss so si}", "title", "Game night", "seed", seed, "rounds",
                                  rounds, "wait_s", 6 + (int)roll(night, 10));
    if (roll(night, 2)) {
        json_object_set_new(arguments, "pause_s", json_integer(roll(night, 4)));
        json_object_set_new(arguments, "starts_at",
                            json_integer(venue_unix_ms(night->venue) + 4000));
    }
    assert_true(organise(night, "create_event", arguments));
}

static void open_night(struct night *night, uint64_t seed, struct tally_counts *counts) {
    *night = (struct night){.must_go_on_by_ms = LONGEST_ROUND_MS};
    rng_seed_number(&night->rng, seed);
    night->venue = venue_open(&night->rng);
    night->tally = tally_create(night->venue, counts);
    night->attendee_count = 2 + (int)roll(night, MOST_ATTENDEES - 1);
    for (int i = 0; i < night->attendee_count; i++)
        night->attendees[i] = (struct attendee){
            .venue = night->venue,
            .socket = &night->venue->sockets[i],
            .tally = night->tally,
            .event_code = CODE,
            .is_reliable = i == 0 || roll(night, 2),
            .back_at_ms = i > 0 && roll(night, 5) == 0 ? roll(night, MINUTE_MS) : 0};
    create_event(night);
    follow(night);
}

static void close_night(struct night *night) {
    for (int i = 0; i < night->attendee_count; i++)
        attendee_free(&night->attendees[i]);
    tally_destroy(night->tally);
    venue_close(night->venue);
    json_decref(night->event);
}

static json_t *about(const struct attendee *attendee) {
    return json_pack("{ss}", "player", attendee->id);
}

static void join_or_leave(struct night *night, const struct attendee *attendee) {
    const json_t *you = json_object_get(attendee->event, "you");
    if (!attendee->event || attendee->is_expelled || json_bool_at(you, "removed"))
        return;
    if (!json_is_object(you) || (json_bool_at(you, "away") && roll(night, 60) == 0)) {
        if (change(night, "join_event", about(attendee)))
            tally_note_joined(night->tally, attendee->id, attendee->is_reliable);
    } else if (!attendee->is_reliable && roll(night, 400) == 0) {
        if (change(night, "leave_event", about(attendee)))
            tally_note_left(night->tally, attendee->id);
    }
    follow(night);
}

static void end_any_table(struct night *night) {
    const json_t *tables = json_object_get(night->event, "tables");
    if (json_array_size(tables) == 0)
        return;
    const char *room =
        json_text_at(json_array_get(tables, roll(night, json_array_size(tables))), "room");
    if (organise(night, "end_event_table", json_pack("{ss}", "room", room)))
        tally_note_table_ended(night->tally, room);
}

static void expel(struct night *night, struct attendee *attendee) {
    bool deletes = roll(night, 2);
    if (attendee->is_reliable || attendee->is_expelled ||
        !json_is_object(json_object_get(attendee->event, "you")) ||
        !change(night, deletes ? "delete_player" : "set_banned",
                json_pack("{ss sb}", "player", attendee->id, "banned", true)))
        return;
    attendee->is_expelled = true;
    tally_note_expelled(night->tally, attendee->id, deletes);
    (deletes ? hub_remove_player : hub_ban_player)(night->venue->hub, attendee->id);
}

/* The first attendee is never removed, so that there is always someone to seat. */
static void meddle(struct night *night) {
    struct attendee *other = &night->attendees[1 + roll(night, (size_t)night->attendee_count - 1)];
    switch (roll(night, 10)) {
    case 0:
        if (organise(night, "remove_from_event", about(other)))
            tally_note_removed(night->tally, other->id, true);
        break;
    case 1:
    case 2:
        if (organise(night, "restore_to_event", about(other)))
            tally_note_removed(night->tally, other->id, false);
        break;
    case 3:
        if (night->planned_rounds < MOST_ROUNDS)
            night->planned_rounds +=
                organise(night, "add_event_round", json_pack("{so}", "round", any_round(night)));
        break;
    case 4:
        night->planned_rounds -=
            organise(night, "drop_event_round",
                     json_pack("{si}", "round", 1 + (int)roll(night, MOST_ROUNDS)));
        break;
    case 5:
        assert_true(is_in_phase(night, "playing") <=
                    !organise(night, "start_round", json_object()));
        break;
    case 6:
        expel(night, other);
        break;
    case 7:
        change(night, "prune", json_pack("{si}", "ran_ms", MINUTE_MS));
        break;
    default:
        end_any_table(night);
    }
}

static void act_as_organiser(struct night *night) {
    bool runs_itself = json_is_integer(json_object_get(night->event, "pause_s"));
    if (roll(night, 80) == 0)
        meddle(night);
    else if (!runs_itself && !is_in_phase(night, "playing") && roll(night, 10) == 0)
        organise(night, "start_round", json_object());
    follow(night);
}

static void read_messages(struct night *night) {
    for (int i = 0; i < night->attendee_count; i++)
        attendee_read(&night->attendees[i]);
}

/* Mostly kill -9, and else a clean stop or a disk that fails for a while. */
static void interrupt(struct night *night) {
    int64_t duration_ms = roll(night, roll(night, 3) ? 3000 : MINUTE_MS);
    night->must_go_on_by_ms += duration_ms + MINUTE_MS / 2;
    uint32_t kind = roll(night, 6);
    if (kind == 0) {
        night->venue->store.failing = true;
        night->disk_works_at_ms = night->venue->now_ms + duration_ms;
        return;
    }
    if (kind == 1) {
        venue_wind_up(night->venue);
        follow(night);
        read_messages(night);
    }
    venue_crash(night->venue, duration_ms);
}

/* Many a crash comes just as the event has changed, before the loop hears of that commit. */
static void run_server(struct night *night) {
    night->venue->store.failing &= night->venue->now_ms < night->disk_works_at_ms;
    for (bool busy = true; busy && roll(night, 100) > 0;) {
        busy = venue_step(night->venue);
        bool changed = follow(night);
        read_messages(night);
        if (roll(night, changed ? 8 : 600) == 0)
            interrupt(night);
    }
}

static void play_event(struct night *night) {
    while (!is_in_phase(night, "over")) {
        for (int i = 0; i < night->attendee_count; i++) {
            attendee_act(&night->attendees[i]);
            join_or_leave(night, &night->attendees[i]);
        }
        act_as_organiser(night);
        run_server(night);
        night->venue->now_ms += roll(night, LONGEST_TICK_MS);
        if (night->venue->now_ms > night->must_go_on_by_ms)
            fail_msg("it is stuck: %s", json_dumps(night->event, JSON_INDENT(1)));
    }
    assert_int_equal(json_int_at(night->event, "round"), night->planned_rounds);
}

static void let_time_pass(struct night *night, int seconds) {
    for (; seconds > 0; seconds -= 2, night->venue->now_ms += 2000)
        while (venue_step(night->venue))
            read_messages(night);
    read_messages(night);
}

/* Those who are still connected are told the end, and the tables then leave no trace. */
static void assert_it_winds_down(struct night *night) {
    night->venue->store.failing = false;
    let_time_pass(night, 90);
    assert_false(follow(night));
    for (int i = 0; i < night->attendee_count; i++)
        if (night->attendees[i].socket->client)
            assert_string_equal(json_text_at(night->attendees[i].event, "phase"), "over");
    struct db *db = night->venue->store.context.db;
    assert_int_equal(hub_stats(night->venue->hub).rooms, 0);
    assert_int_equal(db_number(db, "SELECT count(*) FROM rooms", NO_VALUES), 0);
}

static uint64_t number_from(const char *variable, uint64_t otherwise) {
    const char *text = getenv(variable);
    return text ? strtoull(text, NULL, 10) : otherwise;
}

static int name_unfinished_seed(void **state) {
    if (*state)
        print_error("this was EVENT_FIRST_SEED=%" PRIu64 "\n", *(uint64_t *)*state);
    free(*state);
    return 0;
}

/* Any change to the server changes what a seed plays, so the run goes on until this holds. */
/* What the nights have seen, beyond their tallies. */
struct variety {
    int crashes, voids, omok_matches, dice_matches;
};

static int count_matches(const struct night *night, const char *game) {
    return (int)db_number(night->venue->store.context.db,
                          "SELECT count(*) FROM matches WHERE game = ?", AS_TEXT(game));
}

static void note_variety(const struct night *night, struct variety *seen) {
    seen->crashes += night->venue->crashes;
    seen->omok_matches += count_matches(night, "omok");
    seen->dice_matches += count_matches(night, "dice");
    for (int i = 0; i < night->attendee_count; i++)
        seen->voids += night->attendees[i].voids;
}

static bool is_varied(const struct tally_counts *counts, const struct variety *seen) {
    return seen->voids > 0 && seen->omok_matches > 0 && seen->dice_matches > 0 &&
           seen->crashes > counts->rounds / 2 && counts->results_seen > counts->tables / 2 &&
           counts->without_result > 0 && counts->beside_bots > 0 && counts->absent > 0 &&
           counts->attendance_unsure < counts->seats / 8;
}

static void seeded_events_end_with_the_right_standings(void **state) {
    uint64_t first = number_from("EVENT_FIRST_SEED", 1), seeds = number_from("EVENT_SEEDS", 10);
    uint64_t *seed = *state = alloc_zeroed(1, sizeof *seed);
    struct tally_counts counts = {0};
    struct variety seen = {0};
    for (*seed = first; *seed < first + seeds || (seeds > 1 && !is_varied(&counts, &seen));
         ++*seed) {
        assert_true(*seed < first + seeds + 100);
        struct night night;
        open_night(&night, *seed, &counts);
        play_event(&night);
        assert_it_winds_down(&night);
        tally_check_standings(night.tally, night.event);
        note_variety(&night, &seen);
        close_night(&night);
    }
    free(seed);
    *state = NULL;
    print_message("%d crashes in %d rounds; of %d tables, %d results were seen, %d unseen, %d had "
                  "none, and %d had bots; of %d seats, %d were absent, and %d unsure\n",
                  seen.crashes, counts.rounds, counts.tables, counts.results_seen,
                  counts.results_unseen, counts.without_result, counts.beside_bots, counts.seats,
                  counts.absent, counts.attendance_unsure);
    print_message("%d matches of omok and %d of dice; %d times a player heard of a void one\n",
                  seen.omok_matches, seen.dice_matches, seen.voids);
}

int main(void) {
    if (sodium_init() < 0)
        return 1;
    faulty_games_offer();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(seeded_events_end_with_the_right_standings, name_unfinished_seed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
