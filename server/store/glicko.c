/* The names are those of Glickman's "Example of the Glicko-2 system". */
#include "store/glicko.h"

#include <math.h>

static const double SCALE = 173.7178, CENTRE = 1500, TAU = 0.5, TOLERANCE = 0.000001;
enum { MAX_ITERATIONS = 100 };

struct volatility_problem {
    double delta_squared, phi_squared_plus_v, a;
};

static double f(const struct volatility_problem *problem, double x) {
    double sum = problem->phi_squared_plus_v + exp(x);
    return exp(x) * (problem->delta_squared - sum) / (2 * sum * sum) -
           (x - problem->a) / (TAU * TAU);
}

/* Finds the root of f by the Illinois method. */
static double new_volatility(const struct volatility_problem *problem) {
    double a = problem->a, b = a - TAU;
    if (problem->delta_squared > problem->phi_squared_plus_v)
        b = log(problem->delta_squared - problem->phi_squared_plus_v);
    else
        for (int i = 0; i < MAX_ITERATIONS && f(problem, b) < 0; i++)
            b -= TAU;
    double f_a = f(problem, a), f_b = f(problem, b);
    for (int i = 0; i < MAX_ITERATIONS && fabs(b - a) > TOLERANCE; i++) {
        double c = a + (a - b) * f_a / (f_b - f_a), f_c = f(problem, c);
        if (f_c * f_b <= 0) {
            a = b;
            f_a = f_b;
        } else {
            f_a /= 2;
        }
        b = c;
        f_b = f_c;
    }
    return exp(a / 2);
}

struct glicko glicko_after_games(struct glicko player, const struct glicko_game *games,
                                 size_t count) {
    double mu = (player.rating - CENTRE) / SCALE, phi = player.deviation / SCALE;
    double information = 0, surprise = 0;
    for (size_t i = 0; i < count; i++) {
        double mu_j = (games[i].opponent.rating - CENTRE) / SCALE;
        double phi_j = games[i].opponent.deviation / SCALE;
        double g = 1 / sqrt(1 + 3 * phi_j * phi_j / (M_PI * M_PI));
        double expected = 1 / (1 + exp(-g * (mu - mu_j)));
        information += g * g * expected * (1 - expected);
        surprise += g * (games[i].score - expected);
    }
    double v = 1 / information, delta = v * surprise;
    double sigma = new_volatility(&(struct volatility_problem){
        delta * delta, phi * phi + v, log(player.volatility * player.volatility)});
    double new_phi = 1 / sqrt(1 / (phi * phi + sigma * sigma) + information);
    return (struct glicko){CENTRE + SCALE * (mu + new_phi * new_phi * surprise), SCALE * new_phi,
                           sigma};
}

struct glicko glicko_after_rest(struct glicko player, double periods) {
    double growth = player.volatility * SCALE;
    player.deviation = fmin(sqrt(player.deviation * player.deviation + periods * growth * growth),
                            GLICKO_NEWCOMER.deviation);
    return player;
}
