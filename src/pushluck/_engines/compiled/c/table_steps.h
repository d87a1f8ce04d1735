/* The vector steps of backward induction. */
#ifndef PL_TABLE_STEPS_H
#define PL_TABLE_STEPS_H
#include "portable.h"

#define PL_WIDTH 64       /* the most cells in a row; a row is padded to a multiple of 8 */
#define PL_COLUMN_KINDS 6 /* the most kinds of card that vary along a row */
#define PL_LANE_KINDS 3   /* the most that vary within a vector */
#define PL_BATCH 32       /* the most rows settled together */

typedef struct {
    const double *row;
    double copies;
} pl_source;

/* The cards of a row. A cell's hand is these together with its column's. */
typedef struct {
    double held, drawn, busts, points, added, factor;
} pl_hand;

typedef struct {
    int width, stride, kinds;
    int rounds;                /* the longest chain of cards that stays within a vector */
    int step[PL_COLUMN_KINDS]; /* from a cell to the one with one more such card; ascending */
    int leaving[PL_WIDTH];     /* for the vector that starts here, a bit for each kind in `outer` */
    double copies[PL_COLUMN_KINDS][PL_WIDTH]; /* that each cell can draw */
    double outer[PL_COLUMN_KINDS][PL_WIDTH];  /* those that lead to a later vector */
    /* The others, a cell's first in inner[0] and so on, with the lanes that they lead to. */
    double inner[PL_LANE_KINDS][PL_WIDTH];
    int64_t picks[PL_LANE_KINDS][PL_WIDTH];
    double held[PL_WIDTH], drawn[PL_WIDTH], busts[PL_WIDTH];
    double points[PL_WIDTH], added[PL_WIDTH], factor[PL_WIDTH];
} pl_columns;

/* For each cell of a row, the chances of what comes next if the player does not stop. */
typedef struct {
    double card[PL_WIDTH];    /* each single card; 0 if no draw is allowed */
    double end[PL_WIDTH];     /* the end of the game */
    double release[PL_WIDTH]; /* the end of a run of forced draws */
} pl_odds;

enum { PL_OPTIMAL, PL_STAY_AT, PL_FORCED };

/* Consecutive rows with the same `held` and `drawn`, so that none depends on another. */
typedef struct {
    int rows, policy;
    const pl_hand *hands;
    const pl_odds *odds;
    const double *sums;      /* over the cards that have no field here, and leave the row */
    const double *next;      /* these rows after one more card; `values` unless forced */
    const double *forgiven;  /* these rows after a duplicate, or NULL if that is a bust */
    const double *protected; /* these rows after a second chance */
    const double *released;  /* these rows after a run ends, or NULL if it cannot */
    const double *payoffs;   /* the worth of stopping */
    double *values;
    double *draw_values;     /* or NULL */
    double second_chances;   /* left */
    double spent;            /* duplicates forgiven */
    double bust, stay_at;
} pl_stretch;

typedef struct {
    int lanes;
    /* Each cell's score, given each cell's bonus. */
    void (*score)(double *scores, const pl_hand *hand, const double *bonus, const pl_columns *columns);
    /* The sum of copies * row over the sources. */
    void (*mix)(double *sums, const pl_source *sources, int count, int stride);
    /* Adds the cards that stay within a row, and chooses between drawing and stopping. */
    void (*settle)(const pl_stretch *stretch, const pl_columns *columns);
} pl_table_steps;

extern const pl_table_steps *pl_table;
void pl_use_table_steps(int isa);

#endif
