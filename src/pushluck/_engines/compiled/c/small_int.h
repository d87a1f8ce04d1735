#ifndef PL_SMALL_INT_H
#define PL_SMALL_INT_H
#include <Python.h>

#include "portable.h"

/* The value of an exact int of one digit; negative for anything else. Never raises. */
PL_INLINE int64_t pl_small_int(PyObject *item) {
    if (!PyLong_CheckExact(item)) return -1;
#if defined(PYPY_VERSION) || defined(GRAALVM_PYTHON)
    return -1;
#elif PY_VERSION_HEX >= 0x030C0000
    if (!PyUnstable_Long_IsCompact((PyLongObject *)item)) return -1;
    return PyUnstable_Long_CompactValue((PyLongObject *)item);
#else
    if (Py_SIZE(item) != 1) return Py_SIZE(item) ? -1 : 0;
    return ((PyLongObject *)item)->ob_digit[0];
#endif
}

#endif
