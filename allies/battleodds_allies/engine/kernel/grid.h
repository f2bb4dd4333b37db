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
static inline bool is_left(const Job *job, Index row, Index column) {
    return job->may_leave && (job->marks[row * job->size[DEFENDER] + column] & LEFT ||
                              !(job->stays[ATTACKER][job->forces[ATTACKER][row]] &
                                job->stays[DEFENDER][job->forces[DEFENDER][column]]));
}

static inline bool has_choices(const Remnants *left) {
    return left[ATTACKER].members || left[DEFENDER].members;
}

double mean_of_choices(Job *job, const Remnants *left, const double *values);
void push_choices(Job *job, const Remnants *left, double chance, const double *values,
                  double *after);

void push_row(Job *job, const Step *step, Index row);
void withdraw_row(Job *job, const Step *step, Index row);
void sweep_row(Job *job, const Step *step, Index row);

void fill_row(Job *job, const Step *step, Index row);
void pull_row(Job *job, const Step *step, Index row);
void induce_row(Job *job, const Step *step, Index row);
void read_values(Job *job, const Step *step);
