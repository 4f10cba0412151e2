#include "store/requests.h"

#include "base/log.h"

#include <signal.h>
#include <stdlib.h>

void request_list_add(struct request_list *list, struct store_request *request) {
    request->next = NULL;
    request_list_move(list, &(struct request_list){request, request, 1});
}

struct store_request *request_list_take(struct request_list *list) {
    struct store_request *request = list->first;
    if (!request)
        return NULL;
    list->first = request->next;
    if (--list->count == 0)
        list->last = NULL;
    return request;
}

void request_list_move(struct request_list *to, struct request_list *from) {
    if (!from->first)
        return;
    *(to->last ? &to->last->next : &to->first) = from->first;
    to->last = from->last;
    to->count += from->count;
    *from = (struct request_list){0};
}

void request_free(struct store_request *request) {
    json_decref(request->arguments);
    json_decref(request->answer);
    free(request);
}

void request_list_free(struct request_list *list) {
    for (struct store_request *request; (request = request_list_take(list));)
        request_free(request);
}

void mailbox_post(struct mailbox *mailbox, struct request_list *answered,
                  const struct store_progress *progress) {
    pthread_mutex_lock(&mailbox->lock);
    if (answered)
        request_list_move(&mailbox->answered, answered);
    if (progress)
        mailbox->progress = *progress;
    pthread_mutex_unlock(&mailbox->lock);
    if (mailbox->wake)
        mailbox->wake(mailbox->wake_context);
}

void store_thread_start(pthread_t *thread, void *(*run)(void *context), void *context) {
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    int error = pthread_create(thread, NULL, run, context);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (error) {
        log_error("cannot start a thread: %s", strerror(error));
        abort();
    }
}

uint64_t store_deadline_in(int wait_ms) {
    return uv_hrtime() + (uint64_t)wait_ms * 1000000;
}

bool store_wait_until(uv_cond_t *condition, uv_mutex_t *lock, uint64_t deadline_ns) {
    uint64_t now_ns = uv_hrtime();
    return now_ns < deadline_ns && uv_cond_timedwait(condition, lock, deadline_ns - now_ns) == 0;
}
