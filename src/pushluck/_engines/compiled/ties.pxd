# Ties stop, and floats must find the ties that fractions do. `_common/ties.py` is the twin.
from libc.math cimport fabs


cdef extern from *:
    """
    #define PL_TOLERANCE 1e-12
    """
    const double TOLERANCE "PL_TOLERANCE"


cdef inline bint beats(double draw, double stop, double stakes) noexcept nogil:
    # Rounding grows with the result, and with the `stakes` that cancelled on the way to it.
    return draw > stop + TOLERANCE * (fabs(stop) + 0.01 * stakes)


cdef inline bint is_tie(double one, double other) noexcept nogil:
    return not beats(one, other, 0) and not beats(other, one, 0)


cdef inline bint is_doubtful(double draw, double stop, double stakes) noexcept nogil:
    return beats(draw, stop, 0) and not beats(draw, stop, stakes)


cdef inline double most_at_stake(double lowest, double highest) noexcept nogil:
    return max(0, min(-lowest, highest))
