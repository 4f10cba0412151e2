/* How well the bots of omok and liar's dice play, through the game's interface and in a room's
 * budget. Usage: shipped_bots_test [MATCHES], for each pairing; it prints the rates. */
#include "base/json_write.h"
#include "support/check.h"
#include "support/test_games.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SIZE = 15, BUDGET_MS = 100, DEFAULT_MATCHES = 6, DICE_MATCHES_FACTOR = 8 };

/* The first three are bots. The others play omok: each completes five and blocks a four. */
enum player {
    EASY = BOT_EASY,
    NORMAL = BOT_NORMAL,
    HARD = BOT_HARD,
    FOURS,   /* Else it makes a four, or plays beside any stone. */
    WARY,    /* Makes an open four first, and takes the point where its rival would make a four. */
    BUILDER, /* As wary, but it grows its longest line where that one plays at random. */
    CHILD,   /* Only grows its longest line. */
    RUNNER   /* Sees only unbroken lines: makes four, blocks four, or grows one near the centre. */
};
static const char *const names[] = {"easy", "normal",  "hard",  "fours",
                                    "wary", "builder", "child", "runner"};

static const int directions[4][2] = {{1, 0}, {0, 1}, {1, 1}, {1, -1}};

static int64_t most_units;

static char stone_at(const char *const *board, int x, int y) {
    if (x < 0 || y < 0 || x >= SIZE || y >= SIZE)
        return '#';
    return board[y][x];
}

/* rows[n]: the rows of five through an empty point that would hold n of `stone`, and no other. */
struct prospects {
    int rows[6];
};

static struct prospects prospects_at(const char *const *board, int x, int y, char stone) {
    struct prospects found = {0};
    for (int d = 0; d < 4; d++) {
        for (int first = -4; first <= 0; first++) {
            int own = 0, empty = 0;
            for (int i = first; i < first + 5; i++) {
                char point = stone_at(board, x + i * directions[d][0], y + i * directions[d][1]);
                own += point == stone;
                empty += point == '.';
            }
            found.rows[own + 1] += own + empty == 5;
        }
    }
    return found;
}

static bool is_beside_stone(const char *const *board, int x, int y) {
    for (int i = 0; i < 9; i++)
        if (strchr("01", stone_at(board, x + i % 3 - 1, y + i / 3 - 1)))
            return true;
    return false;
}

static int longest_run(const char *const *board, int x, int y, char stone) {
    int longest = 0;
    for (int d = 0; d < 4; d++) {
        int length = 1;
        for (int sign = -1; sign <= 1; sign += 2)
            for (int i = sign;
                 stone_at(board, x + i * directions[d][0], y + i * directions[d][1]) == stone;
                 i += sign)
                length++;
        longest = length > longest ? length : longest;
    }
    return longest;
}

static int appeal_to_runner(const char *const *board, int x, int y, int seat, struct rng *rng) {
    int own = longest_run(board, x, y, seat ? '1' : '0');
    int rival = longest_run(board, x, y, seat ? '0' : '1');
    int worth = 10000 * (own > 4) + 1000 * (rival > 4) + 100 * (own == 4) + 90 * (rival == 4) + own;
    return 1000 * worth + (int)rng_below(rng, 1000) - (int)(50 * hypot(x - 7, y - 7));
}

static int appeal(enum player player, const char *const *board, int x, int y, int seat,
                  struct rng *rng) {
    if (player == RUNNER)
        return appeal_to_runner(board, x, y, seat, rng);
    struct prospects own = prospects_at(board, x, y, seat ? '1' : '0');
    struct prospects rival = prospects_at(board, x, y, seat ? '0' : '1');
    int near = is_beside_stone(board, x, y) || (x == SIZE / 2 && y == SIZE / 2);
    int growth = 100 * own.rows[4] + 20 * own.rows[3] + 2 * own.rows[2] + near;
    if (own.rows[5] || rival.rows[5])
        return own.rows[5] ? 900000 : 800000;
    if (player == FOURS)
        return own.rows[4] ? 2 : near;
    if (player == CHILD)
        return growth;
    if (own.rows[4] > 1)
        return 700000;
    if (own.rows[4] || rival.rows[4])
        return 10000 * (2 * rival.rows[4] + own.rows[4]);
    return player == BUILDER ? growth : near;
}

static struct move choose_point(const struct game *game, enum player player, const json_t *view,
                                int seat, struct rng *rng) {
    const char *board[SIZE];
    for (size_t y = 0; y < SIZE; y++)
        board[y] = json_string_value(json_array_get(json_object_get(view, "board"), y));
    struct move move = {.type = move_find_type(game->moves, "place"), .arg_count = 2};
    int best = -1;
    uint32_t ties = 0;
    for (int point = 0; point < SIZE * SIZE; point++) {
        int x = point % SIZE, y = point / SIZE;
        int value = stone_at(board, x, y) == '.' ? appeal(player, board, x, y, seat, rng) : -2;
        if (value > best) {
            best = value;
            ties = 0;
        }
        if (value == best && rng_below(rng, ++ties) == 0) {
            move.args[0] = x;
            move.args[1] = y;
        }
    }
    return move;
}

static struct move choose(const struct game *game, const struct game_state *state,
                          enum player player, int seat, struct rng *rng) {
    struct buffer text = {0};
    struct budget budget = {.units_left = BUDGET_MS * BUDGET_UNITS_A_MS};
    if (player <= HARD) {
        game->bot_view(state, seat, 0, &text);
    } else {
        json_write_object(&text, NULL);
        game->view(state, seat, 0, &text);
        json_end_object(&text);
    }
    json_t *view = player <= HARD ? game_read_view(game, &text, &budget)
                                  : json_loadb(text.data, text.length, 0, NULL);
    struct bot_move answer = {0};
    if (player > HARD)
        answer.move = choose_point(game, player, view, seat, rng);
    else if (!game->bot(game, view, seat, (enum bot_level)player, rng, &budget, &answer))
        fail_msg("the %s bot made no move: %s", names[player], answer.fault);
    int64_t units = BUDGET_MS * BUDGET_UNITS_A_MS - budget.units_left;
    most_units = units > most_units ? units : most_units;
    json_decref(view);
    buffer_free(&text);
    return answer.move;
}

/* The seat that won, or -1. */
static int play(const struct game *game, const enum player players[2], int seed) {
    struct rng match_rng, players_rng;
    rng_seed_number(&match_rng, (uint64_t)seed);
    rng_split(&match_rng, &players_rng);
    struct refusal why;
    json_t *raw = json_object();
    json_t *options = game->check_options(game, raw, &(struct game_terms){0}, &why);
    struct game_state *state = game->create(&(struct game_setup){
        .game = game, .rules = game->rules, .options = options, .seats = 2, .rng = &match_rng});
    struct game_events events = {0};
    for (struct game_wait wait; !(wait = game->waiting(state)).over;) {
        int seat = wait.to_move & 1 ? 0 : 1;
        struct move move = choose(game, state, players[seat], seat, &players_rng);
        struct game_input input = {.kind = INPUT_MOVE, .seat = seat, .move = &move};
        assert_true(game->apply(state, &input, &events, &why));
        game_events_clear(&events);
    }
    assert_null(game->fault(state));
    struct game_result result = {0};
    game->result(state, &result);
    json_decref(result.summary);
    json_decref(result.seat[0].details);
    json_decref(result.seat[1].details);
    game_events_free(&events);
    game->destroy(state);
    json_decref(options);
    json_decref(raw);
    return result.seat[0].rank == result.seat[1].rank ? -1 : result.seat[0].rank != 1;
}

/* The percentage of matches that `player` wins from `seat`. */
static int wins(const char *id, enum player player, int seat, enum player rival, int matches) {
    const struct game *game = registry_find_game(test_games(), id);
    const enum player players[2] = {seat ? rival : player, seat ? player : rival};
    int won = 0;
    most_units = 0;
    for (int match = 0; match < matches; match++)
        won += play(game, players, 2 * match + seat) == seat;
    printf("%s: %s in seat %d beat %s in %d of %d; the dearest move took %d%% of its budget\n", id,
           names[player], seat, names[rival], won, matches,
           (int)(100 * most_units / (BUDGET_MS * BUDGET_UNITS_A_MS)));
    return 100 * won / matches;
}

static int wins_from_either_seat(const char *id, enum player player, enum player rival,
                                 int matches) {
    int first = wins(id, player, 0, rival, matches / 2);
    return (first + wins(id, player, 1, rival, matches / 2)) / 2;
}

static void hard_omok_beats_those_who_make_and_block_fours(void **state) {
    int matches = *(int *)*state;
    for (int seat = 0; seat < 2; seat++) {
        assert_in_range(wins("omok", HARD, seat, FOURS, matches), 95, 100);
        assert_in_range(wins("omok", HARD, seat, RUNNER, matches), 95, 100);
    }
    assert_in_range(wins_from_either_seat("omok", HARD, WARY, matches), 90, 100);
    assert_in_range(wins_from_either_seat("omok", HARD, BUILDER, matches), 80, 100);
}

static void a_child_beats_easy_omok(void **state) {
    assert_in_range(wins_from_either_seat("omok", CHILD, EASY, *(int *)*state), 50, 100);
}

static void each_level_beats_the_one_below(void **state) {
    int matches = *(int *)*state;
    for (enum player level = NORMAL; level <= HARD; level++) {
        int dice_matches = DICE_MATCHES_FACTOR * matches;
        assert_in_range(wins_from_either_seat("omok", level, level - 1, matches), 51, 100);
        assert_in_range(wins_from_either_seat("dice", level, level - 1, dice_matches), 51, 100);
    }
}

int main(int count, char **words) {
    int matches = count > 1 ? (int)strtol(words[1], NULL, 10) : DEFAULT_MATCHES;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(hard_omok_beats_those_who_make_and_block_fours, &matches),
        cmocka_unit_test_prestate(a_child_beats_easy_omok, &matches),
        cmocka_unit_test_prestate(each_level_beats_the_one_below, &matches),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
