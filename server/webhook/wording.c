#include "webhook/wording.h"

#include "base/alloc.h"
#include "base/json_read.h"
#include "games/built_in.h"
#include "games/registry.h"

#include <inttypes.h>

/* In English and in Korean. "{word}" is filled in from the news. No Korean particle follows a name,
 * since it would depend on the name's last sound. */
static const struct phrase {
    const char *type, *sentence[2], *query;
    const char *winner[2]; /* A line for each, if it has any. */
} phrases[] = {
    {"record.set",
     {"🏆 {player} set a new record in {board}: {score}.",
      "🏆 {player} 님이 {board} 신기록을 세웠어요: {score}"},
     "?page=replay&match={match}",
     {0}},
    {"daily.closed",
     {"🌙 {board} of {date} is over, and {total} cleared it.",
      "🌙 {board} {date} 순위예요. {total}명이 성공했어요."},
     "?page=leaderboards&board={board_id}&date={date}",
     {"{medal} {player}, {score}", "{medal} {player}, {score}"}},
    {"room.alive",
     {"🎲 {player} is in “{title}”. Come and play!",
      "🎲 {player} 님이 “{title}” 방에 왔어요. 같이 놀아요!"},
     "?room={room}",
     {0}},
    {"event.finished",
     {"🎉 The results of “{title}” are in. Players: {players}.",
      "🎉 “{title}” 결과가 나왔어요. {players}명이 함께했어요."},
     "?event={event}",
     {"{medal} {player}, {points} pts", "{medal} {player}, {points}점"}},
    {"webhook.test",
     {"👋 News from {site} will be posted here.", "👋 {site} 소식을 여기에 올릴게요."},
     "",
     {0}},
};

struct wording {
    const struct receiver *receiver;
    const json_t *data;
    text_quoter *quote;
    struct buffer *out;
    json_t *titles; /* The store's, of the one drop-in that the news is about; or NULL. */
};

/* A time keeps its thousandths, since they decide ranks. */
static void write_score(const struct wording *wording, int64_t score) {
    const struct leaderboard *board =
        registry_find_board(wording->receiver->games, json_text_at(wording->data, "board"));
    bool korean = wording->receiver->language == WEBHOOK_KOREAN;
    if (!board || strcmp(board->unit, "ms") != 0)
        buffer_printf(wording->out, "%" PRId64 "%s", score, korean ? "점" : "");
    else if (score < 60000)
        buffer_printf(wording->out, "%.3f%s", (double)score / 1000, korean ? "초" : " s");
    else
        buffer_printf(wording->out, "%" PRId64 ":%06.3f", score / 60000,
                      (double)(score % 60000) / 1000);
}

/* Of a board whose game is no longer offered. */
static const char *last_title(const struct wording *wording, const char *id, bool korean) {
    const char *title = json_text_at(json_object_iter_value(json_object_iter(wording->titles)),
                                     korean ? "korean_title" : "title");
    return title[0] ? title : id;
}

static void write_board(const struct wording *wording) {
    const char *id = json_text_at(wording->data, "board");
    const struct leaderboard *board = registry_find_board(wording->receiver->games, id);
    bool korean = wording->receiver->language == WEBHOOK_KOREAN;
    const char *title = !board   ? last_title(wording, id, korean)
                        : korean ? board->korean_title
                                 : board->title;
    /* A drop-in's title is anyone's text. */
    if (built_in_find_board(id))
        buffer_append_text(wording->out, title);
    else
        wording->quote(wording->out, title);
}

static void write_player(const struct wording *wording, const json_t *player) {
    bool korean = wording->receiver->language == WEBHOOK_KOREAN;
    wording->quote(wording->out, json_text_at(player, "name"));
    if (json_bool_at(player, "program"))
        buffer_append_text(wording->out, korean ? " (프로그램)" : " (program)");
}

static void write_word(const struct wording *wording, const json_t *values, const char *word) {
    static const char *const medals[] = {"🥇", "🥈", "🥉"};
    const json_t *value = json_object_get(values, word);
    if (strcmp(word, "player") == 0)
        write_player(wording, value);
    else if (strcmp(word, "title") == 0)
        wording->quote(wording->out, json_text_at(values, word));
    else if (strcmp(word, "site") == 0)
        wording->quote(wording->out, wording->receiver->site_name);
    else if (strcmp(word, "board") == 0)
        write_board(wording);
    else if (strcmp(word, "board_id") == 0)
        buffer_append_text(wording->out, json_text_at(values, "board"));
    else if (strcmp(word, "score") == 0)
        write_score(wording, json_integer_value(value));
    else if (strcmp(word, "medal") == 0)
        buffer_append_text(wording->out, medals[(json_int_at(values, "rank") + 2) % 3]);
    else if (json_is_integer(value))
        buffer_append_int(wording->out, json_integer_value(value));
    else
        buffer_append_text(wording->out, json_text_at(values, word));
}

static void fill_in(const struct wording *wording, const char *pattern, const json_t *values) {
    for (const char *open; (open = strchr(pattern, '{')); pattern = strchr(open, '}') + 1) {
        char word[16];
        snprintf(word, sizeof word, "%.*s", (int)strcspn(open + 1, "}"), open + 1);
        buffer_append(wording->out, pattern, (size_t)(open - pattern));
        write_word(wording, values, word);
    }
    buffer_append_text(wording->out, pattern);
}

/* The last one stands for news of a kind that only a newer node of a cluster knows. */
static const struct phrase *find_phrase(const json_t *news) {
    size_t i = 0;
    while (i + 1 < COUNT_OF(phrases) && strcmp(phrases[i].type, json_text_at(news, "type")) != 0)
        i++;
    return &phrases[i];
}

void wording_write(const struct receiver *receiver, const json_t *news, text_quoter *quote,
                   struct buffer *out) {
    struct wording wording = {receiver, json_object_get(news, "data"), quote, out,
                              json_object_get(news, "titles")};
    const struct phrase *phrase = find_phrase(news);
    fill_in(&wording, phrase->sentence[receiver->language], wording.data);
    const json_t *winners = json_object_get(wording.data, "winners");
    for (size_t i = 0; phrase->winner[0] && i < json_array_size(winners); i++) {
        buffer_append_char(out, '\n');
        fill_in(&wording, phrase->winner[receiver->language], json_array_get(winners, i));
    }
}

void wording_write_link(const struct receiver *receiver, const json_t *news, struct buffer *out) {
    struct wording wording = {receiver, json_object_get(news, "data"), buffer_append_text, out,
                              NULL};
    buffer_append_text(out, receiver->home);
    if (receiver->home[0])
        fill_in(&wording, find_phrase(news)->query, wording.data);
}
