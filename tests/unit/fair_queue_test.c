#include "base/alloc.h"
#include "base/fair_queue.h"
#include "base/rng.h"
#include "support/check.h"

#include <sodium.h>

/* The items are these themselves. */
static struct payer heavy = {1, 1}, classmate = {1, 2}, stranger = {2, 3};

static void add(struct fair_queue *queue, struct payer *payer, int count) {
    for (int i = 0; i < count; i++)
        fair_queue_add(queue, *payer, payer);
}

static struct payer *serve(struct fair_queue *queue, int64_t heavy_ns, int64_t others_ns) {
    struct payer *payer = fair_queue_take(queue);
    fair_queue_charge(queue, *payer, payer == &heavy ? heavy_ns : others_ns);
    return payer;
}

static void addresses_share_alike_and_then_their_players(void **state) {
    (void)state;
    struct fair_queue queue = {0};
    add(&queue, &heavy, 1000);
    add(&queue, &classmate, 1000);
    add(&queue, &stranger, 1000);
    int served[4] = {0};
    for (int i = 0; i < 400; i++)
        served[serve(&queue, 1000000, 1000000)->player]++;
    assert_in_range(served[heavy.player], 99, 101);
    assert_in_range(served[classmate.player], 99, 101);
    fair_queue_free(&queue);
}

static void a_dear_item_buys_many_cheap_ones_for_the_others(void **state) {
    (void)state;
    struct fair_queue queue = {0};
    add(&queue, &stranger, 1000);
    int dear = 0;
    for (int i = 0; i < 1000; i++) {
        /* One at a time, so that its cost must be remembered while it has nothing queued. */
        add(&queue, &heavy, fair_queue_count(&queue, heavy, FAIR_PLAYER) == 0);
        dear += serve(&queue, 100000000, 1000000) == &heavy;
    }
    assert_in_range(dear, 9, 11);
    fair_queue_free(&queue);
}

static void a_latecomer_is_served_at_once_and_an_idle_queue_forgets(void **state) {
    (void)state;
    struct fair_queue queue = {0};
    add(&queue, &heavy, 100);
    for (int i = 0; i < 50; i++)
        serve(&queue, 1000000, 0);
    add(&queue, &stranger, 1);
    assert_ptr_equal(serve(&queue, 1000000, 1000), &stranger);
    while (fair_queue_take(&queue))
        continue;
    assert_int_equal(queue.flows.count, 0);
    fair_queue_free(&queue);
}

static void a_stream_of_newcomers_starves_nobody(void **state) {
    (void)state;
    struct fair_queue queue = {0};
    add(&queue, &heavy, 2);
    serve(&queue, 10000000, 0);
    uint64_t newcomers = 0;
    do
        fair_queue_add(&queue, (struct payer){100 + newcomers++, 0}, &stranger);
    while (serve(&queue, 0, 1000000) != &heavy && newcomers < 1000);
    assert_in_range(newcomers, 2, 100);
    fair_queue_free(&queue);
}

static void whoever_has_the_most_gives_way(void **state) {
    (void)state;
    struct fair_queue queue = {0};
    add(&queue, &heavy, 8);
    add(&queue, &classmate, 2);
    assert_null(fair_queue_displace(&queue, heavy));
    assert_ptr_equal(fair_queue_displace(&queue, classmate), &heavy);
    assert_ptr_equal(fair_queue_displace(&queue, stranger), &heavy);
    add(&queue, &stranger, 7);
    assert_null(fair_queue_displace(&queue, stranger));
    assert_ptr_equal(fair_queue_heaviest(&queue, stranger, FAIR_EVERYONE), &heavy);
    fair_queue_free(&queue);
}

static void every_item_comes_out_once_and_in_its_payers_order(void **state) {
    enum { ITEMS = 20000, PAYERS = 12 };
    (void)state;
    static struct item {
        int payer;
        struct fair_entry *entry;
    } items[ITEMS];
    struct rng rng;
    rng_seed_number(&rng, 1);
    struct fair_queue queue = {0};
    const struct item *last[PAYERS] = {0};
    for (int added = 0; added < ITEMS || queue.all.count > 0;) {
        int payer = (int)rng_below(&rng, PAYERS), action = (int)rng_below(&rng, 8);
        struct payer key = {(uint64_t)payer / 3, (uint64_t)payer % 3};
        struct item *item = NULL;
        if (action < 4 && added < ITEMS) {
            items[added] = (struct item){payer, fair_queue_add(&queue, key, &items[added])};
            added++;
        } else if (action == 4 && (item = fair_queue_heaviest(&queue, key, FAIR_ADDRESS))) {
            fair_queue_remove(&queue, item->entry);
        } else if (action == 5) {
            item = fair_queue_displace(&queue, key);
        } else if (action > 5 && (item = fair_queue_take(&queue))) {
            assert_true(!last[item->payer] || last[item->payer] < item);
            last[item->payer] = item;
            fair_queue_charge(&queue, key, rng_below(&rng, 1000000));
        }
        if (item) {
            assert_non_null(item->entry);
            item->entry = NULL;
        }
    }
    for (int i = 0; i < ITEMS; i++)
        assert_null(items[i].entry);
    fair_queue_free(&queue);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(addresses_share_alike_and_then_their_players),
        cmocka_unit_test(a_dear_item_buys_many_cheap_ones_for_the_others),
        cmocka_unit_test(a_latecomer_is_served_at_once_and_an_idle_queue_forgets),
        cmocka_unit_test(a_stream_of_newcomers_starves_nobody),
        cmocka_unit_test(whoever_has_the_most_gives_way),
        cmocka_unit_test(every_item_comes_out_once_and_in_its_payers_order)};
    return sodium_init() < 0 ? 1 : cmocka_run_group_tests(tests, NULL, NULL);
}
