/* Reads Python's and NumPy's integers without running any of a user's code. */
#ifndef PL_SMALL_INT_H
#define PL_SMALL_INT_H
#include <Python.h>
#include <string.h>

#include "portable.h"

#define PL_UNREAD INT32_MIN

/* By name, since NumPy is no dependency. A user's class is a heap type, whatever it is called. */
PL_INLINE int pl_type_starts(PyObject *item, const char *name) {
    return !PyType_HasFeature(Py_TYPE(item), Py_TPFLAGS_HEAPTYPE) &&
           !strncmp(Py_TYPE(item)->tp_name, name, strlen(name));
}

static int32_t pl_other_int(PyObject *item) {
    long value;
    if (!PyLong_CheckExact(item) && !pl_type_starts(item, "numpy.int") && !pl_type_starts(item, "numpy.uint"))
        return PL_UNREAD;
    value = PyLong_AsLong(item);
    if (value == -1 && PyErr_Occurred()) {
        PyErr_Clear();
        return PL_UNREAD;
    }
    return value > -(1L << 30) && value < 1L << 30 ? (int32_t)value : PL_UNREAD;
}

/* The value of an integer within 2^30; PL_UNREAD for anything else. Never raises. */
PL_INLINE int32_t pl_small_int(PyObject *item) {
#if defined(PYPY_VERSION) || defined(GRAALVM_PYTHON)
#elif PY_VERSION_HEX >= 0x030C0000
    if (PL_LIKELY(PyLong_CheckExact(item) && PyUnstable_Long_IsCompact((PyLongObject *)item)))
        return (int32_t)PyUnstable_Long_CompactValue((PyLongObject *)item);
#else
    if (PL_LIKELY(PyLong_CheckExact(item) && Py_SIZE(item) == 1)) return (int32_t)((PyLongObject *)item)->ob_digit[0];
    if (PyLong_CheckExact(item) && Py_SIZE(item) == 0) return 0;
#endif
    return pl_other_int(item);
}

#endif
