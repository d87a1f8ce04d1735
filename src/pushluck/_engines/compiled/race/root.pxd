# Finds the worth of a position that play can come back to, by secants; see the twin.

from libc.math cimport fabs


cdef enum:
    PATIENT_PASSES = 6  # after these, every other pass halves the range

cdef struct Root:
    double x, slope, low, high, last_x, last_miss
    int passes


cdef inline bint is_settled_by(Root *root, double found, double tolerance) noexcept nogil:
    cdef double miss = found - root.x, slope, near
    if root.x != root.last_x:
        slope = (root.last_miss - miss) / (root.x - root.last_x)
        root.slope = max(min(slope, 1), root.slope / 1000 if slope > 0 else root.slope / 2)
    near = max(tolerance * root.slope, 4e-16)
    if fabs(miss) <= near or root.high - root.low <= near:
        return True
    if miss > 0:
        root.low = found
    else:
        root.high = found
    root.last_x, root.last_miss, root.passes = root.x, miss, root.passes + 1
    if root.passes > PATIENT_PASSES and root.passes % 2:
        root.x = (root.low + root.high) / 2
    else:
        root.x = max(root.low, min(root.x + miss / root.slope, root.high))
    return False
