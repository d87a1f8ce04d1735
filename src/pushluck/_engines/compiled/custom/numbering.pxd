# The loops that run for every card, move and face. They only hash the user's objects.

cdef inline tuple number_outcomes(nodes, tuple parts, outcomes, origin, depth):
    # `parts` holds what `parts_of` has read from `nodes`.
    cdef list known = <list>parts[0], options = <list>parts[1], unopened = <list>parts[2]
    cdef dict in_play = <dict>parts[3], endings = <dict>parts[4]
    cdef list numbers = []
    count = <object>len(known)
    for found in outcomes:
        kind, node = type(found), None
        try:
            if kind in <set>parts[5]:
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
            options.append(())
            unopened.append((node, depth, origin, len(numbers)))
            count = <object>len(known)
        numbers.append(node)
    if count > nodes.measured:
        nodes.measure()
    return tuple(numbers)


cdef inline tuple parts_of(nodes):
    return (
        <list?>nodes.outcomes, <list?>nodes.options, <list?>nodes.unopened, <dict?>nodes.in_play,
        <dict?>nodes.by_score, <set?>nodes.state_types,
    )


cdef inline int open_run(nodes, offered, double due, monotonic) except -1:
    cdef tuple parts = parts_of(nodes), met
    cdef list known = <list>parts[0], options = <list>parts[1], unopened = <list>parts[2]
    while unopened and <double>monotonic() <= due:
        met = unopened[len(unopened) - 1]
        state = known[<Py_ssize_t>met[0]]
        if type(state) not in <set>parts[5]:
            break
        nodes.opening = unopened.pop()
        moves = offered(state).values()
        options[<Py_ssize_t>met[0]] = number_outcomes(nodes, parts, moves, met[0], met[1] + 1)
    return 0


cdef inline dict merge_weights(tuple targets, tuple weights):
    cdef dict merged = {}
    cdef Py_ssize_t face
    for face in range(len(targets)):
        merged[targets[face]] = merged.get(targets[face], 0) + weights[face]
    return merged
