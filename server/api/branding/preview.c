#include "api/branding/preview.h"

#include "base/alloc.h"
#include "base/json_read.h"

#include <inttypes.h>
#include <utf8proc.h>

enum { MAX_NAMES = 4 };

/* The parts of the ids of games and leaderboards, as the web client names them. */
static const struct {
    const char *id, *english, *korean;
} words[] = {{"minesweeper", "Minesweeper", "지뢰찾기"},
             {"auction", "Minus Auction", "마이너스 경매"},
             {"snake", "Snake", "스네이크"},
             {"pingpong", "Ping-pong", "핑퐁"},
             {"beginner", "Beginner", "초급"},
             {"intermediate", "Intermediate", "중급"},
             {"expert", "Expert", "고급"},
             {"classic", "Classic", "클래식"},
             {"extreme", "Extreme", "극한"},
             {"noguess", "no guessing", "찍기 없음"},
             {"daily", "Daily", "오늘의 판"},
             {"race", "Race", "레이스"},
             {"duel", "Duel", "대결"}};

/* A chat fetches a link once for all its readers, and does not say what they read. */
static bool has_hangul(const char *text) {
    utf8proc_int32_t character;
    for (utf8proc_ssize_t length; *text; text += length) {
        length = utf8proc_iterate((const utf8proc_uint8_t *)text, -1, &character);
        if (length < 0)
            return false;
        if (character >= 0xAC00 && character <= 0xD7A3)
            return true;
    }
    return false;
}

static const char *pick(const struct preview *preview, const char *english, const char *korean) {
    return preview->korean ? korean : english;
}

static void write_word(const struct preview *preview, const char *id, size_t length,
                       struct buffer *out) {
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (strlen(words[i].id) == length && strncmp(words[i].id, id, length) == 0) {
            buffer_append_text(out, pick(preview, words[i].english, words[i].korean));
            return;
        }
    }
    buffer_append(out, id, length);
}

/* Of a game, or a leaderboard: "Minesweeper · Expert". */
static void write_name(const struct preview *preview, const char *id, struct buffer *out) {
    while (*id) {
        size_t length = strcspn(id, "-");
        write_word(preview, id, length, out);
        id += length;
        if (*id) {
            buffer_append_text(out, " · ");
            id++;
        }
    }
}

static void describe_site(struct preview *preview, const char *site_name) {
    buffer_append_text(&preview->title, site_name);
    buffer_append_text(
        &preview->description,
        pick(preview, "Minesweeper, Minus Auction, Snake and ping-pong, alone or with friends.",
             "지뢰찾기, 마이너스 경매, 스네이크, 핑퐁을 혼자서 또는 친구와 함께."));
}

static void describe_invite(struct preview *preview, const char *site_name) {
    buffer_printf(&preview->title, pick(preview, "You are invited to %s", "%s 초대장"), site_name);
    buffer_append_text(&preview->description, pick(preview, "Open the link to become a member.",
                                                   "링크를 열면 회원으로 가입할 수 있어요."));
}

static void describe_room(struct preview *preview, const struct link *link, const json_t *room,
                          const char *site_name) {
    const char *title = json_text_at(room, "title");
    if (!title[0])
        buffer_printf(&preview->title, pick(preview, "Join a game on %s", "%s에서 같이 한 판 해요"),
                      site_name);
    else if (json_bool_at(room, "namesake"))
        buffer_printf(&preview->title, pick(preview, "%s's room", "%s의 방"), title);
    else
        buffer_append_text(&preview->title, title);
    if (room) {
        preview->picture = json_text_at(room, "game");
        preview->query = link->query;
        write_name(preview, preview->picture, &preview->description);
        buffer_append_text(&preview->description, " · ");
    }
    buffer_append_text(&preview->description,
                       link->watches
                           ? pick(preview, "Open the link to watch.", "링크를 열면 관전해요.")
                           : pick(preview, "Open the link to join.", "링크를 열면 바로 들어가요."));
}

/* With no time or count of players, since chats keep a preview for long. */
static void describe_event(struct preview *preview, const struct link *link, const json_t *event,
                           const char *site_name) {
    const json_t *games = json_object_get(event, "games");
    if (event) {
        buffer_append_text(&preview->title, json_text_at(event, "title"));
        preview->query = link->query;
    } else {
        buffer_printf(&preview->title, pick(preview, "An event on %s", "%s 이벤트"), site_name);
    }
    if (json_array_size(games) == 1)
        preview->picture = json_text_at(event, "game");
    for (size_t i = 0; i < json_array_size(games); i++) {
        write_name(preview, json_string_value(json_array_get(games, i)), &preview->description);
        buffer_append_text(&preview->description, i + 1 < json_array_size(games) ? ", " : " · ");
    }
    buffer_append_text(
        &preview->description,
        json_bool_at(event, "over")
            ? pick(preview, "See the standings and replays.", "순위와 리플레이를 보세요.")
            : pick(preview, "Open the link to join.", "링크를 열면 참가할 수 있어요."));
}

static void write_time(const struct preview *preview, int64_t ms, struct buffer *out) {
    if (ms < 60000)
        buffer_printf(out, "%" PRId64 ".%03" PRId64 "%s", ms / 1000, ms % 1000,
                      pick(preview, " s", "초"));
    else
        buffer_printf(out, "%" PRId64 ":%02" PRId64 ".%03" PRId64, ms / 60000, ms / 1000 % 60,
                      ms % 1000);
}

/* Of one who played alone. The time of a game that was lost is no score. */
static void write_score(const struct registry *games, struct preview *preview, const json_t *match,
                        const json_t *player) {
    const struct leaderboard *board = registry_find_board(games, json_text_at(match, "variant"));
    bool is_timed = board && strcmp(board->unit, "ms") == 0;
    if (!board || board->kind == BOARD_RATINGS || !json_bool_at(player, "counts") ||
        (is_timed && !json_bool_at(player, "won")))
        return;
    int64_t score = json_int_at(player, "score");
    buffer_append_text(&preview->title, " · ");
    if (is_timed)
        write_time(preview, score, &preview->title);
    else
        buffer_printf(&preview->title, "%" PRId64 "%s", score,
                      pick(preview, score == 1 ? " point" : " points", "점"));
}

static void describe_replay(const struct registry *games, struct preview *preview,
                            const struct link *link, const json_t *match) {
    const char *variant = json_text_at(match, "variant");
    const json_t *players = json_object_get(match, "players");
    size_t count = json_array_size(players);
    preview->picture = json_text_at(match, "date")[0] ? "daily" : json_text_at(match, "game");
    preview->query = link->query;
    buffer_append_text(&preview->title, pick(preview, "Replay: ", "리플레이: "));
    write_name(preview, variant[0] ? variant : json_text_at(match, "game"), &preview->title);
    if (count == 1 && json_int_at(match, "seats") == 1)
        write_score(games, preview, match, json_array_get(players, 0));
    if (json_bool_at(match, "sealed")) {
        buffer_append_text(&preview->description, pick(preview, "It opens when its day is over.",
                                                       "그날이 끝나면 열려요."));
        return;
    }
    for (size_t i = 0; i < count && i < MAX_NAMES; i++)
        buffer_printf(&preview->description, "%s%s", i ? ", " : "",
                      json_text_at(json_array_get(players, i), "name"));
    if (count > MAX_NAMES)
        buffer_printf(&preview->description, pick(preview, " and %zu more", " 외 %zu명"),
                      count - MAX_NAMES);
    buffer_printf(&preview->description, "%s%s", count ? " · " : "",
                  json_bool_at(match, "replay_kept")
                      ? pick(preview, "Watch it move by move.", "한 수씩 다시 보세요.")
                      : pick(preview, "Only the result is kept.", "결과만 남아 있어요."));
}

/* With no date, since chats keep a preview for longer than a day. */
static void describe_daily(struct preview *preview, const struct link *link) {
    preview->picture = "daily";
    preview->query = link->query;
    buffer_append_text(&preview->title, pick(preview, "Daily ", "오늘의 "));
    write_name(preview, link->subject, &preview->title);
    buffer_append_text(&preview->description,
                       pick(preview, "One board for everyone, and one try a day.",
                            "모두가 같은 판으로, 하루 한 번의 도전."));
}

static void describe_game(struct preview *preview, const struct link *link) {
    preview->picture = link->subject;
    write_name(preview, link->subject, &preview->title);
    buffer_append_text(&preview->description,
                       pick(preview, "Open the link to play.", "링크를 열면 바로 시작해요."));
}

struct preview preview_describe(const struct registry *games, const struct link *link,
                                const json_t *facts, const char *site_name) {
    struct preview preview = {.picture = "site",
                              .query = "",
                              .korean = has_hangul(site_name) ||
                                        has_hangul(json_text_at(facts, "title"))};
    if (link->kind == LINK_ROOM)
        describe_room(&preview, link, facts, site_name);
    else if (link->kind == LINK_EVENT)
        describe_event(&preview, link, facts, site_name);
    else if (link->kind == LINK_REPLAY && facts)
        describe_replay(games, &preview, link, facts);
    else if (link->kind == LINK_DAILY)
        describe_daily(&preview, link);
    else if (link->kind == LINK_GAME)
        describe_game(&preview, link);
    else if (link->kind == LINK_INVITE)
        describe_invite(&preview, site_name);
    else
        describe_site(&preview, site_name);
    return preview;
}

void preview_free(struct preview *preview) {
    buffer_free(&preview->title);
    buffer_free(&preview->description);
}
