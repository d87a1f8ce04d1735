# The C that every extension shares.
from cpython.ref cimport PyObject


cdef extern from "c/portable.h" nogil:
    int PL_SCALAR, PL_AVX512
    bint pl_can_run(int isa)
    void *pl_allocate(double count, size_t item_size)
    void pl_release(void *memory)


cdef extern from "c/progress.h" nogil:
    ctypedef struct Progress "pl_progress":
        double done, total
    void start_progress "pl_progress_start"(Progress *progress, PyObject *report)
    void expect_work "pl_progress_expect"(Progress *progress, double total)
    bint cancelled "pl_cancelled"(Progress *progress, double work)


cdef extern from *:
    """
    #define PL_VERSION Py_STRINGIFY(PL_VERSION_TOKENS)
    #define PL_DEFAULT_MEMORY_LIMIT 2147483648.0
    """
    const char *PL_VERSION
    const double DEFAULT_MEMORY_LIMIT "PL_DEFAULT_MEMORY_LIMIT"


# With the constant above, these are the limits of _common/limits.py.
cdef enum:
    MAX_KINDS = 1024
    MAX_COPIES = 1000000
    MAX_VALUE = 1000000
    SECONDS_AT_DEFAULT_LIMIT = 60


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
    # A cancelled call has its exception set already.
    return -1 if status == CANCELLED else 0


cdef inline void *allocated(double count, size_t item_size) except NULL:
    cdef void *memory = pl_allocate(count, item_size)
    if memory == NULL:
        raise_failure(NO_MEMORY)
    return memory
