#include "store/veteran.h"

#include "store/rankings.h"

#include <inttypes.h>
#include <stdio.h>

void veteran_add_records(const struct rig *rig, const char *player, const char *board, int count,
                         int64_t at) {
    char *script = sqlite3_mprintf(
        "PRAGMA cache_size = -65536; PRAGMA synchronous = OFF; BEGIN;"
        "CREATE TEMP TABLE runs AS WITH RECURSIVE n(i) AS"
        " (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < %d)"
        " SELECT lower(hex(randomblob(8))) AS id, %Q AS player, %Q AS board,"
        " %lld - i * 1000 AS at, 100000 + i * 7919 %% 50000 AS score FROM n ORDER BY at;"
        "INSERT INTO matches (id, game, options, started_at, ended_at, kept_since, seats, variant,"
        " board) SELECT id, 'minesweeper', '{}', at, at, at, 1, board, board FROM runs;"
        "INSERT INTO replays SELECT id, 1500, zeroblob(500) FROM runs;"
        "INSERT INTO results (match, seat, player, at, rank, score, won, status, board, sort_key,"
        " details) SELECT id, 0, player, at, 1, score, 1, 'ranked', board, %lld + score, '{}'"
        " FROM runs; COMMIT",
        count, player, board, (long long)at, (long long)rankings_record_key(board, 0));
    rig_script(rig, script);
    sqlite3_free(script);
}

void veteran_add_dailies(struct rig *rig, const char *player, const char *board, int count,
                         int64_t at) {
    for (int back = count - 1; back >= 0; back--) {
        char date[DATE_SIZE];
        calendar_write_date(at / DAY_MS - back, date);
        rig_send(rig, "claim_daily", "{'board':'%s','date':'%s','player':'%s','deal':{}}", board,
                 date, player);
        rig_send(rig, "finish_match",
                 "{'match':'%s-%d','game':'minesweeper','options':{},'started_at':0,"
                 "'ended_at':%" PRId64 ",'variant':'%s','board':'%s','date':'%s','results':"
                 "[{'seat':0,'player':{'id':'%s'},'rank':1,'won':true,'score':%d}]}",
                 player, back, at - back * DAY_MS, board, board, date, player,
                 100 * player[0] - back % 50);
    }
    rig_commit(rig);
}
