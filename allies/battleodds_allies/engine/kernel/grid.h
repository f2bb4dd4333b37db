// The states of the battle in hand, and the steps that work on a row of them.

#pragma once

#include "volley.h"

static inline Index state_count(const Job *job) {
    return job->size[ATTACKER] * job->size[DEFENDER];
}

static inline double *matrix(const Job *job, Index number) {
    return job->matrices + number * state_count(job);
}

static inline Index start_state(const Job *job, Index start) {
    return job->places[ATTACKER][job->starts[ATTACKER][start]] * job->size[DEFENDER] +
           job->places[DEFENDER][job->starts[DEFENDER][start]];
}

// A small battle drops nothing, so that a chance of 0 there means impossible.
static inline bool is_pruned(const Job *job) {
    return state_count(job) > job->most_unpruned;
}

// What the closing phase leaves of one side.
static inline Index closed(const Layout *layout, Index side, Index target, Index shooter) {
    const Closing *closing = layout->closing[side];
    if (!closing)
        return target;
    Index number = closing->throws[closing->views[target] * layout->sides[!side]->count + shooter];
    return closing->after[number * layout->sides[side]->count + target];
}

bool is_over(const Layout *layout, Index attacker, Index defender);

void gather(Job *job);
void clear_row(Job *job, const Step *step, Index row);
void seed(Job *job);
void list_row(Job *job, const Step *step, Index row);
void note_retreat(Job *job, Index row, Index column);

// Whether a rule says to retreat from a state, if it is not over.
static inline bool is_left(const Job *job, Index attacker, Index state) {
    return job->must_leave && (job->must_leave[attacker] || job->marks[state] & LEFT);
}

void push_row(Job *job, const Step *step, Index row);
void withdraw_row(Job *job, const Step *step, Index row);
void sweep_row(Job *job, const Step *step, Index row);

void fill_row(Job *job, const Step *step, Index row);
void pull_row(Job *job, const Step *step, Index row);
void induce_row(Job *job, const Step *step, Index row);
void read_values(Job *job, const Step *step);
