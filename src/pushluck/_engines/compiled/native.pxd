# The C that both extensions share.
from cpython.ref cimport PyObject


cdef extern from "c/portable.h" nogil:
    int PL_SCALAR, PL_AVX512
    bint pl_can_run(int isa)
    void *pl_allocate(double count, size_t item_size)
    void pl_release(void *memory)


cdef extern from "c/watch.h" nogil:
    ctypedef struct Watch "pl_watch":
        pass
    void start_watch "pl_watch_start"(Watch *watch, PyObject *report)
    void expect_work "pl_watch_expect"(Watch *watch, double total)
    bint cancelled "pl_cancelled"(Watch *watch, double work)


cdef extern from *:
    """
    #define PL_VERSION Py_STRINGIFY(PL_VERSION_TOKENS)
    """
    const char *PL_VERSION


# The first four are the return codes of pushluck.capi.
cdef enum Status:
    SOLVED = 0
    INVALID = 1
    TOO_LARGE = 2
    NO_MEMORY = 3
    CANCELLED = 4


cdef inline int raise_failure(Status status) except -1:
    if status == NO_MEMORY:
        raise MemoryError("the system could not give the memory that this game needs")
    # The watch has left its exception set.
    return -1 if status == CANCELLED else 0
