// What one side's throw leaves of the other.

#pragma once

#include "kernel.h"

// Without the scores at each end that together are less likely than `trim`.
static inline Hits trimmed(Hits hits, const double *chances, double trim) {
    if (trim <= 0)
        return hits;
    double low = 0, high = 0;
    while (hits.end - hits.least > 1 && low + chances[hits.zero + hits.least] < trim)
        low += chances[hits.zero + hits.least++];
    while (hits.end - hits.least > 1 && high + chances[hits.zero + hits.end - 1] < trim)
        high += chances[hits.zero + --hits.end];
    hits.dropped += low + high;
    return hits;
}

// The hits of each kind, or null if there are no dice.
static inline const Hits *throw_at(const Fire *fire, Index shooter, Index target) {
    if (!fire || shooter >= fire->shooters || target >= fire->targets)
        return NULL;
    Index view = fire->views ? fire->views[target] : 0;
    return fire->hits + (view * fire->shooters + shooter) * fire->kinds;
}

static inline bool are_in_a_row(const Index *four) {
    return four[1] == four[0] + 1 && four[2] == four[0] + 2 && four[3] == four[0] + 3;
}

// The chance of at least one of two independent events.
static inline double either(double one, double other) {
    return one + other - one * other;
}

// Aimed hits alone, with forces for places. For finding the grid, before there is one.
const Remnants *wound(Job *job, const Fire *fire, const Hits *hits, Index target, double trim);

// Fills in `job->remnants[2 * slot + side]` for both sides of a state, and gives the attacker's.
Remnants *exchange(Job *job, Index phase, Index row, Index column, double trim, Index slot);
