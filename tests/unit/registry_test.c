#include "games/registry.h"

#include "support/check.h"

struct counted_game {
    struct game game;
    struct leaderboard boards[2];
    int releases;
};

static void count_release(struct game *game) {
    ((struct counted_game *)game)->releases++;
}

static struct game *make(struct counted_game *own, const char *id, const char *edition,
                         const char *board) {
    *own = (struct counted_game){
        .game = {.id = id, .edition = edition, .boards = own->boards, .release = count_release},
        .boards = {{.id = board}}};
    return &own->game;
}

static void an_offer_retires_the_edition_before_it(void **state) {
    (void)state;
    struct registry *games = registry_create();
    struct counted_game first, second, stored, again;
    struct refusal why;
    assert_true(registry_offer(games, make(&first, "go", "aa", "go"), &why));
    assert_true(registry_offer(games, make(&second, "go", "bb", "go"), &why));
    assert_ptr_equal(registry_find_game(games, " Go"), &second);
    assert_ptr_equal(registry_find_board(games, "go"), second.boards);
    assert_ptr_equal(registry_find_edition(games, "go", "aa"), &first);
    assert_null(registry_find_edition(games, "chess", "aa"));

    assert_ptr_equal(registry_remember(games, make(&stored, "chess", "aa", "chess")), &stored);
    assert_ptr_equal(registry_remember(games, make(&again, "chess", "aa", "chess")), &stored);
    assert_null(registry_find_game(games, "chess"));
    assert_int_equal(first.releases + second.releases + stored.releases, 0);
    registry_destroy(games);
    assert_true(first.releases == 1 && second.releases == 1 && stored.releases == 1 &&
                again.releases == 1);
}

static void a_name_that_is_taken_is_refused(void **state) {
    (void)state;
    static const char *const names[][2] = {{"snake", "serpent"},
                                           {"minesweeper-race", "minesweeper-race"}};
    struct registry *games = registry_create();
    for (size_t i = 0; i < 2; i++) {
        struct counted_game game;
        struct refusal why;
        assert_false(registry_offer(games, make(&game, names[i][0], "aa", names[i][1]), &why));
        assert_non_null(strstr(why.message, names[i][0]));
        assert_int_equal(game.releases, 1);
        assert_null(registry_find_edition(games, names[i][0], "aa"));
    }
    registry_destroy(games);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_offer_retires_the_edition_before_it),
        cmocka_unit_test(a_name_that_is_taken_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
