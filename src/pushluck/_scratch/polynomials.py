"""Polynomials as lists of integers, in which coefficient t counts sets of t spaces."""

from .._common.budget import Budget

LONG = 200  # terms; from here a pass takes long enough to tell a budget that work goes on


def binomials(count: int, most: int) -> list[int]:
    row = [1]
    for chosen in range(most):
        row.append(row[-1] * (count - chosen) // (chosen + 1))
    return row


def multiply(factors: list[list[int]], degree: int, budget: Budget | None = None) -> list[int]:
    product = [1]
    for factor in factors:
        start = product if factor[0] == 1 else [factor[0] * term for term in product]
        before, product = product, start + [0] * (len(factor) - 1)
        for power in range(1, len(factor)):
            if degree > LONG and budget:
                budget.report(0)
            coefficient = factor[power]
            for t, term in enumerate(before[: degree + 1 - power], power):
                product[t] += coefficient * term
        del product[degree + 1 :]
    return product


def divide(terms: list[int], factor: list[int], budget: Budget) -> list[int]:
    """Divides the first terms of a product in place. The factor must start with 1."""
    rest, end = factor[1:], len(terms)
    for later, term in enumerate(terms, 1):
        if end > LONG:
            budget.report(0)
        for coefficient in rest:
            if later == end:
                break
            terms[later] -= coefficient * term
            later += 1
    return terms
