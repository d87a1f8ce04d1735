# The twin, python/match/primitives.py, explains these.
from cpython.bytearray cimport PyByteArray_FromStringAndSize
from libc.math cimport exp, sqrt
from libc.string cimport memset

from ..native cimport PL_VERSION


cdef inline void *zeros(list owner, Py_ssize_t size) except NULL:
    cdef bytearray block = PyByteArray_FromStringAndSize(NULL, size + 1)
    owner.append(block)
    return memset(<char *>block, 0, size)


cdef inline double *floats(list owner, Py_ssize_t size) except NULL:
    return <double *>zeros(owner, size * sizeof(double))


cdef inline Py_ssize_t *ints(list owner, Py_ssize_t size) except NULL:
    return <Py_ssize_t *>zeros(owner, size * sizeof(Py_ssize_t))


cdef inline void add_scaled(
    double *to, Py_ssize_t at, const double *source, Py_ssize_t start, Py_ssize_t size, double scale
) noexcept:
    cdef Py_ssize_t i
    for i in range(size):
        to[at + i] += scale * source[start + i]


cdef inline Py_ssize_t whole(double number) noexcept:
    return <Py_ssize_t>number


cdef inline str built_version():
    return PL_VERSION.decode()
