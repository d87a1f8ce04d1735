/* What the forward sum's methods cost, in nanoseconds unless a name says otherwise. The times are
 * round figures for a desktop CPU of the 2020s. They only choose a method and refuse a deck, so
 * being out by a factor of two changes no answer; benchmarks/large_decks.py shows the effect. */
#ifndef PL_COSTS_H
#define PL_COSTS_H

/* The walk, for one hand: its share of the loop, and the arithmetic that the lanes divide. */
#define PL_GROW_COST(lanes) (0.15 + 0.75 / (lanes)) /* about 15 operations, 4 to a cycle */
#define PL_TAIL_COST(lanes) (0.3 + 9.0 / (lanes))   /* 16 subsets, at 4 operations each */
#define PL_HAND_COST 1.0                            /* adding a stored hand to the sums */
#define PL_CHILD_COST 2.0                           /* finding whether one more number ends the game */
#define PL_NARROW_COST 1000.0                       /* a whole narrow walk */

#define PL_ROW_COST 8.0    /* moving a row: a division and a mispredicted branch */
#define PL_SCAN_COST 1.0   /* passing a row that no hand has reached */
#define PL_CELL_COST 0.5   /* a multiply-add between rows: 24 bytes through the last cache */
#define PL_PAGE_COST 2.0   /* first touching a cell: a page fault of 1 us for 512 cells */
#define PL_LOOKUP_COST 3.0 /* joining a row with one subset of the numbers not stored */

#define PL_NEAR_CELL_COST 0.2 /* a multiply-add within one row, which the second-level cache holds */
#define PL_NODE_COST 400.0    /* for each pair of Gauss nodes: 60 halvings, at four divisions each */
#define PL_LONGEST_STEP 2e8   /* between two polls, for Ctrl-C to act within a quarter of a second */

/* A walk shorter than this is not worth the three dry runs that might replace it. */
#define PL_WORTH_PLANNING 2e5
/* The most that a dry run may cost, as a share of the time allowed: half a second by default. */
#define PL_PLANNING_SHARE (1.0 / 120)
/* For each score in a distribution: CPython's dict entry, int and float, in two dicts. */
#define PL_OUTCOME_BYTES 200.0
#define PL_OUTCOME_COST 100.0

#endif
