"""Puts the nodes in an order of induction, and finds the loops."""

from ...state_graph import DRAWING, DRAWS, IN_PLAY, LEADS_ON, StateGraph


def sort_nodes(graph: StateGraph, first: int) -> list[list[int]]:
    """Flag and rank the nodes from `first` on, and list their loops, by Tarjan's method."""
    flags, starts, loops, ranked = graph.flags, graph.first_option, [], first
    lowest: dict[int, float] = {}  # the earliest visit that a node leads back to, until ranked
    finished: list[int] = []
    for root in range(first, len(flags)):
        path = [] if root in lowest else [(root, len(lowest), iter(graph.options_of(root)))]
        lowest.setdefault(root, len(lowest))
        while path:
            node, visit, options = path[-1]
            new = next((x for x in options if x >= first and x not in lowest), None)
            if new is not None:
                path.append((new, len(lowest), iter(graph.options_of(new))))
                lowest[new] = len(lowest)
                continue
            path.pop()
            for option in graph.options_of(node):
                flags[node] |= IN_PLAY
                if option == DRAWING:
                    flags[node] |= DRAWS
                elif starts[option] < starts[option + 1]:
                    flags[node] |= LEADS_ON
                    lowest[node] = min(lowest[node], lowest.get(option, visit))
            if lowest[node] < visit:
                finished.append(node)
                continue
            part = [node]
            while finished and lowest[finished[-1]] >= visit:
                part.append(finished.pop())
            is_loop = len(part) > 1 or node in graph.options_of(node)
            loops += [part] * is_loop
            for member in reversed(part):
                graph.order[ranked], graph.rank[member] = member, ranked
                graph.loop_size[member], lowest[member] = len(part) * is_loop, float("inf")
                ranked += 1
    return loops
