#include "minesweeper/autoplay.h"

#include "games/minesweeper/guess.h"

static int next_spot(struct solver *solver, struct odds *odds, int *guesses) {
    int spot = solver_next_safe(solver);
    struct budget budget = {.units_left = 1000 * BUDGET_UNITS_A_MS};
    if (spot != NO_SPOT || !odds_compute(odds, solver, &budget))
        return spot;
    spot = guess_best(solver, odds, &budget);
    *guesses += spot != NO_SPOT && odds->risks[spot] > 0;
    return spot;
}

struct autoplay autoplay(const struct field *field, int start) {
    struct solver solver;
    struct odds odds = {0};
    solver_init(&solver, field->width, field->height);
    solver_reset(&solver, field->mines);
    struct autoplay played = {0};
    int opened = 0;
    for (int spot = solver_spot(&solver, start % field->width, start / field->width);
         spot != NO_SPOT; spot = next_spot(&solver, &odds, &played.guesses)) {
        int cell = solver_y(&solver, spot) * field->width + solver_x(&solver, spot);
        if (field->mined[cell])
            break;
        solver_open(&solver, spot, field_number(field, cell));
        opened++;
    }
    played.won = opened == field->cells - field->mines;
    odds_free(&odds);
    solver_free(&solver);
    return played;
}

int fullest_corner(const struct field *field) {
    int most = 0;
    for (int corner = 0; corner < 4; corner++) {
        int left = corner & 1 ? field->width - 4 : 0, top = corner & 2 ? field->height - 4 : 0;
        int mines = 0;
        for (int i = 0; i < 16; i++)
            mines += field->mined[(top + i / 4) * field->width + left + i % 4];
        most = mines > most ? mines : most;
    }
    return most;
}
