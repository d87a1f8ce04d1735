# The loops that run for every card, move and face. They only hash the user's objects.

cdef inline tuple number_outcomes(nodes, outcomes, origin, depth):
    cdef list known = nodes.outcomes, unopened = nodes.unopened, numbers = []
    cdef dict in_play = nodes.in_play, endings = nodes.by_score
    cdef set state_types = nodes.state_types
    count = <object>len(known)
    for found in outcomes:
        kind, node = type(found), None
        try:
            if kind in state_types:
                node = in_play.setdefault(found, count)
            elif kind in endings:
                node = (<dict>endings[kind]).get(found.score)
        except TypeError:
            pass  # it cannot be hashed, which the check will say
        if node is None:
            node = nodes.check_and_number(found, depth, origin, len(numbers))
            count = <object>len(known)
        elif <Py_ssize_t>node == len(known):
            known.append(found)
            unopened.append((node, depth, origin, len(numbers)))
            count = <object>len(known)
        numbers.append(node)
    if count > nodes.measured:
        nodes.measure()
    return tuple(numbers)


cdef inline dict merge_weights(tuple targets, tuple weights):
    cdef dict merged = {}
    cdef Py_ssize_t face
    for face in range(len(targets)):
        merged[targets[face]] = merged.get(targets[face], 0) + weights[face]
    return merged
