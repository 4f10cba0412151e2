/* Seeded events of every size and game, whose seating is held to what docs/events.md promises. */
#include "base/alloc.h"
#include "events/seating.h"
#include "games/fixtures.h"
#include "games/round_choice.h"
#include "games/snake/grid.h"
#include "support/check.h"
#include "support/test_games.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_PLAYERS = 1000, MOST_SHAPES = 64, PLACES_TO_MOVE = 2, BRUTE_FORCE_MAX = 14 };

struct shape {
    int min_seats, max_seats;
};

static const struct shape duel = {2, 2}, auction = {2, 6}, race = {2, 32};

struct night {
    struct rng rng;
    struct seating_player players[MOST_PLAYERS];
    int count, rounds;
};

static struct night *begin_night(uint64_t seed, int count) {
    struct night *night = alloc_zeroed(1, sizeof *night);
    rng_seed_number(&night->rng, seed);
    night->count = count;
    return night;
}

static int roll(struct night *night, int sides) {
    return (int)rng_below(&night->rng, (uint32_t)sides);
}

static struct seating draw(struct night *night, struct shape shape) {
    struct seating_request request = {night->players, night->count, shape.min_seats,
                                      shape.max_seats};
    return seating_draw(&request, &night->rng);
}

/* Seats go by chance, so the order of seats will do as the order of finishing. Frees `seating`. */
static void play(struct night *night, struct seating *seating) {
    for (int number = 1; number <= seating->table_count; number++) {
        const struct seating_table *table = &seating->tables[number - 1];
        int rivals = table->count + table->bots - 1;
        for (int seat = 0; seat < table->count; seat++) {
            struct seating_player *player = &night->players[table->players[seat]];
            player->points += rivals ? 100 * seat / rivals : roll(night, 101);
            player->bots_met += table->bots > 0;
            player->past_tables[night->rounds] = (uint16_t)number;
        }
    }
    night->rounds++;
    seating_free(seating);
}

static int times_met(const struct night *night, int a, int b) {
    const uint16_t *of_a = night->players[a].past_tables, *of_b = night->players[b].past_tables;
    int times = 0;
    for (int round = 0; round < night->rounds; round++)
        times += of_a[round] && of_a[round] == of_b[round];
    return times;
}

static int repeats_in(const struct night *night, const struct seating *seating) {
    int repeats = 0;
    for (int index = 0; index < seating->table_count; index++) {
        const struct seating_table *table = &seating->tables[index];
        for (int a = 0; a < table->count; a++)
            for (int b = 0; b < a; b++)
                repeats += times_met(night, table->players[a], table->players[b]);
    }
    return repeats;
}

static void assert_tables_are_few_and_even(const struct night *night, struct shape shape,
                                           const struct seating *seating) {
    assert_true((seating->table_count - 1) * shape.max_seats < night->count);
    bool seated[MOST_PLAYERS] = {0};
    int total = 0, smallest = shape.max_seats, largest = 0;
    for (int index = 0; index < seating->table_count; index++) {
        const struct seating_table *table = &seating->tables[index];
        assert_in_range(table->count + table->bots, shape.min_seats, shape.max_seats);
        assert_true(table->bots == 0 || table->count + table->bots == shape.min_seats);
        smallest = table->count < smallest ? table->count : smallest;
        largest = table->count > largest ? table->count : largest;
        for (int seat = 0; seat < table->count; seat++, total++) {
            assert_in_range(table->players[seat], 0, night->count - 1);
            assert_false(seated[table->players[seat]]);
            seated[table->players[seat]] = true;
        }
    }
    assert_int_equal(total, night->count);
    assert_true(smallest > 0 && largest - smallest <= 1);
}

static void assert_bots_are_met_in_turn(const struct night *night, const struct seating *seating) {
    int most_beside_bots = 0, fewest_elsewhere = SEATING_MAX_ROUNDS;
    for (int index = 0; index < seating->table_count; index++) {
        const struct seating_table *table = &seating->tables[index];
        for (int seat = 0; seat < table->count; seat++) {
            int met = night->players[table->players[seat]].bots_met;
            if (table->bots > 0 && met > most_beside_bots)
                most_beside_bots = met;
            if (table->bots == 0 && met < fewest_elsewhere)
                fewest_elsewhere = met;
        }
    }
    assert_true(most_beside_bots <= fewest_elsewhere);
}

static int most_first(const void *a, const void *b) {
    return *(const int *)b - *(const int *)a;
}

/* Everyone's points belong within `slack` places of their table's part of the standings. */
static void assert_by_standings(const struct night *night, const struct seating *seating,
                                int slack) {
    int points[MOST_PLAYERS], count = 0, tables = 0;
    for (; tables < seating->table_count && seating->tables[tables].bots == 0; tables++)
        for (int seat = 0; seat < seating->tables[tables].count; seat++)
            points[count++] = night->players[seating->tables[tables].players[seat]].points;
    qsort(points, (size_t)count, sizeof *points, most_first);
    for (int index = 0, first = 0; index < tables; first += seating->tables[index++].count) {
        const struct seating_table *table = &seating->tables[index];
        int top = first - slack, bottom = first + table->count - 1 + slack;
        for (int seat = 0; seat < table->count; seat++)
            assert_in_range(night->players[table->players[seat]].points,
                            points[bottom < count ? bottom : count - 1], points[top > 0 ? top : 0]);
    }
}

static void play_checked_round(struct night *night, struct shape shape) {
    struct seating seating = draw(night, shape);
    assert_tables_are_few_and_even(night, shape, &seating);
    assert_bots_are_met_in_turn(night, &seating);
    /* A duellist also passes over old rivals, and over those who have passed over theirs. */
    assert_by_standings(night, &seating,
                        PLACES_TO_MOVE + (shape.max_seats == 2 ? 2 * night->rounds : 0));
    play(night, &seating);
}

static void come_and_go(struct night *night) {
    for (int leavers = roll(night, 3); leavers > 0 && night->count > 1; leavers--) {
        int leaver = roll(night, night->count);
        night->players[leaver] = night->players[--night->count];
    }
    for (int joiners = roll(night, 3); joiners > 0; joiners--)
        night->players[night->count++] = (struct seating_player){0};
}

struct shapes {
    struct shape list[MOST_SHAPES];
    int count;
};

/* Takes `options`. False if no round can have them. */
static bool add_shape(struct shapes *shapes, const char *game, json_t *options) {
    json_t *round = json_pack("{ss so}", "game", game, "options", options);
    struct round_choice choice;
    struct refusal why;
    bool accepted = round_choice_read(test_games(), round, &choice, &why);
    json_decref(round);
    if (!accepted)
        return false;
    struct shape shape = {choice.terms.min_seats, choice.terms.max_seats};
    assert_true(shape.min_seats == 1 || choice.terms.bots);
    round_choice_free(&choice);
    for (int i = 0; i < shapes->count; i++)
        if (memcmp(&shapes->list[i], &shape, sizeof shape) == 0)
            return true;
    assert_true(shapes->count < MOST_SHAPES);
    shapes->list[shapes->count++] = shape;
    return true;
}

/* Seating knows a game only by its least and most seats. */
static struct shapes shapes_of_all_games(void) {
    struct shapes shapes = {0};
    const struct game *game;
    for (size_t index = 0; (game = registry_game_at(test_games(), index)); index++) {
        assert_true(add_shape(&shapes, game->id, json_object()));
        for (const struct game_example *one = fixtures_find(game)->examples; one->options; one++)
            add_shape(&shapes, game->id, json_loads(one->options, 0, NULL));
    }
    /* Each snake needs a column. */
    assert_true(add_shape(&shapes, "snake", json_pack("{si}", "width", SNAKE_MIN_SIDE)));
    return shapes;
}

/* One leaves and two come after each round, so a few nights cover every count. */
static void every_game_seats_2_to_500(void **state) {
    (void)state;
    struct shapes shapes = shapes_of_all_games();
    assert_true(shapes.count >= 6);
    for (int index = 0; index < shapes.count; index++) {
        for (int count = 2; count <= 500; count += count < 40 ? 1 : 4) {
            struct night *night = begin_night((uint64_t)count, count);
            while (night->rounds < 4) {
                play_checked_round(night, shapes.list[index]);
                night->players[roll(night, night->count)] = (struct seating_player){0};
                night->players[night->count++] = (struct seating_player){0};
            }
            free(night);
        }
    }
}

static void a_long_night_of_different_games(void **state) {
    (void)state;
    struct shapes shapes = shapes_of_all_games();
    /* No game needs these yet: several tables with bots, and several bots at one. */
    shapes.list[shapes.count++] = (struct shape){4, 4};
    shapes.list[shapes.count++] = (struct shape){7, 8};
    for (int count = 1; count < MOST_PLAYERS - 2 * SEATING_MAX_ROUNDS; count += 1 + count / 3) {
        struct night *night = begin_night((uint64_t)count, count);
        while (night->rounds < SEATING_MAX_ROUNDS) {
            play_checked_round(night, shapes.list[roll(night, shapes.count)]);
            come_and_go(night);
        }
        free(night);
    }
}

/* The fewest rematches among a set of players, by trying every pairing. `known` is by set. */
static int fewest_rematches(const struct night *night, unsigned set, int8_t *known) {
    if (set == 0)
        return 0;
    if (known[set] >= 0)
        return known[set];
    int first = __builtin_ctz(set), fewest = BRUTE_FORCE_MAX;
    for (int rival = first + 1; rival < night->count; rival++) {
        if (!(set >> rival & 1))
            continue;
        int rematches = (times_met(night, first, rival) > 0) +
                        fewest_rematches(night, set & ~(1U << first | 1U << rival), known);
        fewest = rematches < fewest ? rematches : fewest;
    }
    known[set] = (int8_t)fewest;
    return fewest;
}

static bool can_do_without_rematch(const struct night *night) {
    int8_t known[1 << BRUTE_FORCE_MAX];
    memset(known, -1, sizeof known);
    unsigned all = (1U << night->count) - 1;
    if (night->count % 2 == 0)
        return fewest_rematches(night, all, known) == 0;
    int fewest_bots = SEATING_MAX_ROUNDS;
    for (int player = 0; player < night->count; player++)
        if (night->players[player].bots_met < fewest_bots)
            fewest_bots = night->players[player].bots_met;
    for (int odd = 0; odd < night->count; odd++)
        if (night->players[odd].bots_met == fewest_bots &&
            fewest_rematches(night, all & ~(1U << odd), known) == 0)
            return true;
    return false;
}

static void a_duel_is_repeated_only_if_it_must_be(void **state) {
    (void)state;
    int forced = 0, avoided = 0;
    for (int count = 2; count <= BRUTE_FORCE_MAX; count++) {
        for (uint64_t seed = 1; seed <= 40; seed++) {
            struct night *night = begin_night(seed, count);
            while (night->rounds <= count) {
                struct seating seating = draw(night, duel);
                assert_tables_are_few_and_even(night, duel, &seating);
                assert_bots_are_met_in_turn(night, &seating);
                bool avoidable = can_do_without_rematch(night);
                assert_int_equal(repeats_in(night, &seating) == 0, avoidable);
                avoided += avoidable;
                forced += !avoidable;
                play(night, &seating);
            }
            free(night);
        }
    }
    assert_true(forced > 500 && avoided > 3000);
}

static void forty_duellists_or_more_never_meet_twice(void **state) {
    (void)state;
    for (int count = 40; count <= 500; count += count < 50 ? 1 : 225) {
        struct night *night = begin_night((uint64_t)count, count);
        while (night->rounds < SEATING_MAX_ROUNDS) {
            struct seating seating = draw(night, duel);
            assert_tables_are_few_and_even(night, duel, &seating);
            assert_bots_are_met_in_turn(night, &seating);
            assert_int_equal(repeats_in(night, &seating), 0);
            play(night, &seating);
        }
        free(night);
    }
}

static void four_duellists_meet_equally_often(void **state) {
    (void)state;
    struct night *night = begin_night(1, 4);
    while (night->rounds < 9)
        play_checked_round(night, duel);
    for (int a = 0; a < 4; a++)
        for (int b = 0; b < a; b++)
            assert_int_equal(times_met(night, a, b), 3);
    free(night);
}

static void winners_meet_winners(void **state) {
    (void)state;
    struct night *night = begin_night(1, 64);
    while (night->rounds < 6) {
        struct seating seating = draw(night, duel);
        assert_by_standings(night, &seating, night->rounds < 2 ? 0 : PLACES_TO_MOVE);
        assert_int_equal(night->players[seating.tables[0].players[0]].points, 100 * night->rounds);
        assert_int_equal(night->players[seating.tables[0].players[1]].points, 100 * night->rounds);
        play(night, &seating);
    }
    free(night);
}

static void a_shared_race_does_not_part_the_leaders(void **state) {
    (void)state;
    struct night *night = begin_night(1, 64);
    for (int player = 0; player < night->count; player++)
        night->players[player] =
            (struct seating_player){.points = 64 - player, .past_tables = {player < 32 ? 1 : 2}};
    struct seating seating = draw(night, duel);
    assert_int_equal(seating.tables[0].players[0] + seating.tables[0].players[1], 0 + 1);
    seating_free(&seating);
    free(night);
}

/* Of five rounds, as a percentage of what the same standings give with no memory of tables. */
static int repeats_left(struct shape shape, int count) {
    int repeats = 0, by_standings_alone = 0;
    for (uint64_t seed = 1; seed <= (uint64_t)(1500 / count); seed++) {
        struct night *night = begin_night(seed, count), *forgetful = begin_night(seed, count);
        while (night->rounds < 5) {
            for (int player = 0; player < count; player++)
                forgetful->players[player].points = night->players[player].points;
            struct seating plain = draw(forgetful, shape), seating = draw(night, shape);
            assert_by_standings(night, &plain, 0);
            by_standings_alone += repeats_in(night, &plain);
            repeats += repeats_in(night, &seating);
            seating_free(&plain);
            play(night, &seating);
        }
        free(night);
        free(forgetful);
    }
    print_message("%d at tables of %d: %d repeats, against %d by standings alone\n", count,
                  shape.max_seats, repeats, by_standings_alone);
    return 100 * repeats / by_standings_alone;
}

static void rivals_meet_again_less_than_by_standings_alone(void **state) {
    (void)state;
    assert_int_equal(repeats_left(duel, 30), 0);
    assert_in_range(repeats_left(auction, 30), 0, 80);
    assert_in_range(repeats_left(auction, 500), 0, 15);
    assert_in_range(repeats_left(race, 500), 0, 97);
}

enum { DRAWS = 3000, FEW = 6 };

/* Five standard deviations are about a fifth of what is expected here. */
static void assert_about(int count, int expected) {
    assert_in_range(count, expected * 4 / 5, expected * 6 / 5);
}

static void chance_favours_nobody(void **state) {
    (void)state;
    int in_seat[FEW][FEW] = {0}, rival_of_first[FEW] = {0}, beside_bot[FEW] = {0};
    struct night *ranked = begin_night(1, FEW), *fresh = begin_night(2, FEW - 1);
    for (int player = 0; player < FEW; player++)
        ranked->players[player].points = player;
    for (int i = 0; i < DRAWS; i++) {
        struct seating one = draw(ranked, auction), pairs = draw(fresh, duel);
        for (int seat = 0; seat < FEW; seat++)
            in_seat[one.tables[0].players[seat]][seat]++;
        beside_bot[pairs.tables[2].players[0]]++;
        for (int place = 0; place < 4; place++)
            rival_of_first[pairs.seats[place ^ 1]] += pairs.seats[place] == 0;
        seating_free(&one);
        seating_free(&pairs);
    }
    for (int player = 0; player < FEW; player++)
        for (int seat = 0; seat < FEW; seat++)
            assert_about(in_seat[player][seat], DRAWS / FEW);
    for (int player = 0; player < fresh->count; player++) {
        assert_about(beside_bot[player], DRAWS / fresh->count);
        assert_about(rival_of_first[player], player ? DRAWS / fresh->count : 0);
    }
    free(ranked);
    free(fresh);
}

/* Each node of a cluster seats a round for itself, so no release may seat it differently. */
static void a_seed_always_gives_the_same_seating(void **state) {
    (void)state;
    const struct shape rounds[] = {auction, duel, race, duel, duel, auction, duel, auction};
    struct night *night = begin_night(7, 75);
    uint32_t digest = 0;
    for (size_t round = 0; round < COUNT_OF(rounds); round++) {
        struct seating seating = draw(night, rounds[round]);
        for (int place = 0; place < night->count; place++)
            digest = digest * 31 + (uint32_t)seating.seats[place];
        play(night, &seating);
    }
    assert_int_equal(digest, 0x321b62ca);
    free(night);
}

static void nobody_needs_no_table(void **state) {
    (void)state;
    struct night *night = begin_night(1, 0);
    struct seating seating = draw(night, duel);
    assert_int_equal(seating.table_count, 0);
    seating_free(&seating);
    free(night);
}

int main(void) {
    if (sodium_init() < 0)
        return 1;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_game_seats_2_to_500),
        cmocka_unit_test(a_long_night_of_different_games),
        cmocka_unit_test(a_duel_is_repeated_only_if_it_must_be),
        cmocka_unit_test(forty_duellists_or_more_never_meet_twice),
        cmocka_unit_test(four_duellists_meet_equally_often),
        cmocka_unit_test(winners_meet_winners),
        cmocka_unit_test(a_shared_race_does_not_part_the_leaders),
        cmocka_unit_test(rivals_meet_again_less_than_by_standings_alone),
        cmocka_unit_test(chance_favours_nobody),
        cmocka_unit_test(a_seed_always_gives_the_same_seating),
        cmocka_unit_test(nobody_needs_no_table),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
