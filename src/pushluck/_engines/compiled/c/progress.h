/* Lets long work without the GIL report progress and be cancelled. */
#ifndef PL_PROGRESS_H
#define PL_PROGRESS_H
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
} pl_progress;

/* Needs the GIL unless `report` is NULL. */
PL_INLINE void pl_progress_start(pl_progress *progress, PyObject *report) {
    progress->report = report;
    progress->thread = report ? PyThreadState_Get() : NULL;
    progress->polled = 0;
    progress->done = 0;
    progress->total = HUGE_VAL;
    progress->due = report ? PL_POLL_INTERVAL : HUGE_VAL;
}

/* Progress is 0 until this says how much work lies ahead. */
PL_INLINE void pl_progress_expect(pl_progress *progress, double total) {
    progress->due -= progress->done;
    progress->done = 0;
    progress->total = total;
}

/* Restores the thread's own state: PyGILState_Ensure would hang in a sub-interpreter. */
static int pl_progress_poll(pl_progress *progress) {
    PyObject *answer = NULL;
    clock_t now = clock();
    int raised;
    progress->due = progress->done + PL_POLL_INTERVAL;
    if (now > 0 && now >= progress->polled && now - progress->polled < PL_POLL_TICKS) return 0;
    progress->polled = now;
    PyEval_RestoreThread(progress->thread);
    if (PyErr_CheckSignals() == 0)
        answer = PyObject_CallFunction(progress->report, "d", progress->done / progress->total);
    raised = answer == NULL;
    Py_XDECREF(answer);
    PyEval_SaveThread();
    return raised;
}

/* Counts `work` as done. True means stop: an exception is set on the thread. */
PL_INLINE int pl_cancelled(pl_progress *progress, double work) {
    progress->done += work;
    return progress->done >= progress->due && pl_progress_poll(progress);
}

#endif
