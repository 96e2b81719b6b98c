// The recurrence of global sequence alignment (Needleman and Wunsch), with a linear gap cost.
//
// score(i, j) is the best score of the query's first i letters against the target's first j.
// Along the edges, score(i, 0) = -GAP * i and score(0, j) = -GAP * j.

#ifndef KERNELS_ALIGNMENT_H
#define KERNELS_ALIGNMENT_H

#define MATCH 2
#define MISMATCH (-1)
#define GAP 2

// score(i, j) from its three neighbours, for scalars or vectors. `reward` is MATCH or MISMATCH.
#define BEST_SCORE(diagonal, up, left, reward) max((diagonal) + (reward), max((up), (left)) - GAP)

#endif
