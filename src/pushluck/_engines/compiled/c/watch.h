/* Lets long work without the GIL report progress and be cancelled. */
#ifndef PL_WATCH_H
#define PL_WATCH_H
#include <Python.h>
#include <time.h>

#include "portable.h"

/* Work is counted in estimated nanoseconds, and after this much the clock is read.
 * Estimates alone would miss the page faults of a large table. */
#define PL_POLL_INTERVAL 1e6
#define PL_POLL_TICKS (CLOCKS_PER_SEC / 60)

typedef struct {
    PyObject *report; /* borrowed; NULL when nobody watches */
    PyThreadState *thread;
    double done, total, due;
    clock_t polled;
} pl_watch;

/* Needs the GIL unless `report` is NULL. */
PL_INLINE void pl_watch_start(pl_watch *watch, PyObject *report) {
    watch->report = report;
    watch->thread = report ? PyThreadState_Get() : NULL;
    watch->polled = 0;
    watch->done = 0;
    watch->total = HUGE_VAL;
    watch->due = report ? PL_POLL_INTERVAL : HUGE_VAL;
}

/* Progress is 0 until this says how much work lies ahead. */
PL_INLINE void pl_watch_expect(pl_watch *watch, double total) {
    watch->due -= watch->done;
    watch->done = 0;
    watch->total = total;
}

/* Restores the thread's own state: PyGILState_Ensure would hang in a sub-interpreter. */
static int pl_watch_poll(pl_watch *watch) {
    PyObject *answer = NULL;
    clock_t now = clock();
    int raised;
    watch->due = watch->done + PL_POLL_INTERVAL;
    if (now > 0 && now >= watch->polled && now - watch->polled < PL_POLL_TICKS) return 0;
    watch->polled = now;
    PyEval_RestoreThread(watch->thread);
    if (PyErr_CheckSignals() == 0)
        answer = PyObject_CallFunction(watch->report, "d", watch->done / watch->total);
    raised = answer == NULL;
    Py_XDECREF(answer);
    PyEval_SaveThread();
    return raised;
}

/* Counts `work` as done. True means stop: an exception is set on the thread. */
PL_INLINE int pl_cancelled(pl_watch *watch, double work) {
    watch->done += work;
    return watch->done >= watch->due && pl_watch_poll(watch);
}

#endif
