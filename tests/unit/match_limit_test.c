/* The bound on a match's journal, which takes too many moves to reach over a socket. */
#include "match/playback.h"
#include "minesweeper/session.h"
#include "support/received_codes.h"
#include "support/test_games.h"

static struct match *match_with_a_flag(struct game_input *flag, struct playback *playback,
                                       struct buffer *journal) {
    json_t *options = quoted_json("{'level':'beginner'}");
    journal_write_setup(&(struct match_setup){&minesweeper_game, 1, 1, .options = options},
                        journal);
    json_decref(options);
    buffer_append_text(journal, "[1000000000,0,\"flag\",0,0]\n");
    playback_open(test_games(), playback, journal->data, journal->length);
    assert_non_null(playback_next_move(playback));
    *flag = *playback_next_move(playback);
    return playback->match;
}

static void a_full_journal_takes_no_more_moves(void **unused) {
    (void)unused;
    struct buffer journal = {0};
    struct playback playback;
    struct game_input flag;
    struct match *match = match_with_a_flag(&flag, &playback, &journal);
    struct refusal why;
    size_t written = match->journal_bytes;
    while (match_apply(match, &flag, &playback.step, &why)) {
        assert_true(written <= MATCH_MAX_JOURNAL_BYTES);
        written += playback.step.rows.length;
    }
    assert_string_equal(why.code, "match_too_long");
    assert_true(written > MATCH_MAX_JOURNAL_BYTES);
    assert_int_equal(why.limit, MATCH_MAX_JOURNAL_BYTES);
    received_codes_note(&why);
    playback_close(&playback);
    buffer_free(&journal);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_full_journal_takes_no_more_moves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
