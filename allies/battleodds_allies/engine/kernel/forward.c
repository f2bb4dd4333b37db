// Pushing chances forward: through one phase, or to the end of the battle.

#include "grid.h"

// The share of `prune` that each tail of a throw may lose, once weighed by its state's chance.
#define TAIL_SHARE 0.125
// All that a battle drops stays under this many times `prune`.
#define MOST_DROPS 9e5

// The chance below which a state is dropped. It falls to 0 as the battle's allowance is spent.
static inline double least_chance(const Job *job) {
    return is_pruned(job) ? job->prune - job->pruned[job->battle] * (1 / MOST_DROPS) : 0;
}

// The two sides' losses are independent, so a state moves by their outer product.
static inline void push_product(const Job *job, const Remnants *left, double chance,
                                double *after) {
    const Remnants *rows = &left[ATTACKER], *columns = &left[DEFENDER];
    const double *restrict shares = columns->chances;
    const Index *restrict places = columns->places;
    Index count = columns->count, width = job->size[DEFENDER];
    for (Index each = 0; each < rows->count; each++) {
        double *restrict row = after + rows->places[each] * width;
        double weight = chance * rows->chances[each];
        if (columns->in_a_row)
            for (Index column = 0, first = places[0]; column < count; column++)
                row[first + column] += weight * shares[column];
        else
            for (Index column = 0; column < count; column++)
                row[places[column]] += weight * shares[column];
    }
}

// Into matrix `target`. A side that chooses goes by matrix `values`.
static inline void push(Job *job, const Remnants *left, double chance, Index target, Index values) {
    if (has_choices(left))
        push_choices(job, left, chance, matrix(job, values), matrix(job, target));
    else
        push_product(job, left, chance, matrix(job, target));
    job->pruned[job->battle] += chance * either(left[ATTACKER].dropped, left[DEFENDER].dropped);
}

static inline void mark_fought(Job *job, Index state, double rounds) {
    job->marks[state] |= rounds > job->least_noted ? FOUGHT | PRESSED : FOUGHT;
}

// One phase. Rows and columns come weakest first, so the source may also be the target.
void push_row(Job *job, const Step *step, Index row) {
    Index width = job->size[DEFENDER], attacker = job->forces[ATTACKER][row];
    double *source = matrix(job, step->source);
    for (Index column = width; column--;) {
        Index state = row * width + column;
        double chance = source[state];
        if (chance == 0 || (step->among == STAYING && is_left(job, row, column)) ||
            (step->among != ALL && is_over(job->layout, attacker, job->forces[DEFENDER][column])))
            continue;
        source[state] = 0;
        double least = least_chance(job);
        if (chance <= least) {
            job->pruned[job->battle] += chance;
            continue;
        }
        job->has_fired = true;
        mark_fought(job, state, step->among == STAYING ? chance : 0);
        double trim = TAIL_SHARE * least / chance;
        push(job, exchange(job, step->phase, row, column, trim, 0), chance, step->target,
             step->values);
    }
}

// Where only a part retreats, the rest fights on from a later row.
static inline double *withdrawn(const Job *job, Index attacker, Index column) {
    const Index *after = job->layout->after_retreat;
    if (!after || after[attacker] == attacker)
        return NULL;
    return matrix(job, 0) + job->places[ATTACKER][after[attacker]] * job->size[DEFENDER] + column;
}

static void withdraw(Job *job, Index row, Index column, bool is_forced) {
    Index attacker = job->forces[ATTACKER][row], defender = job->forces[DEFENDER][column];
    Index state = row * job->size[DEFENDER] + column;
    double *chance = matrix(job, 0) + state, *rest = withdrawn(job, attacker, column);
    if (!rest || *chance == 0 || !(is_forced || is_left(job, row, column)) ||
        is_over(job->layout, attacker, defender))
        return;
    note_retreat(job, row, column);
    *rest += *chance;
    *chance = 0;
}

// From the states that a rule says to leave; among ALL, from every one.
void withdraw_row(Job *job, const Step *step, Index row) {
    for (Index column = 0; column < job->size[DEFENDER]; column++)
        withdraw(job, row, column, step->among == ALL);
}

// Fights, as one, all the rounds that start in a state, and gives their mean number.
// Matrix `k` has the chance of being in each state just before phase `k`.
static double fight_out(Job *job, const Step *step, Index row, Index column, bool stops,
                        double trim) {
    Index phases = job->layout->cycle, states = state_count(job);
    double *waiting = job->matrices + row * job->size[DEFENDER] + column;
    double returning = 0, stays = 1;
    for (Index phase = stops; phase < phases; phase++) {
        const Remnants *left = exchange(job, phase, row, column, trim, phase);
        double unhurt = left[ATTACKER].stays * left[DEFENDER].stays;
        returning = (returning + (phase ? waiting[phase * states] : 0)) * unhurt;
        stays *= unhurt;
    }
    // A round that changes nothing only starts another: a geometric series.
    double rounds = 0;
    if (!stops && stays < 1)
        rounds = (*waiting + returning) / (1 - stays);
    else if (!stops)
        job->pruned[job->battle] += *waiting + returning;  // every way out is lost in rounding
    for (Index phase = stops; phase < phases; phase++) {
        Index next = phase + 1 < phases ? phase + 1 : 0;
        double entering = phase ? waiting[phase * states] : rounds;
        push(job, job->remnants + 2 * phase, entering, next, step->values + next);
    }
    return rounds;
}

// Every loss leads to a later state, so each is visited once. To EXPLORE is to ignore the rules of
// retreat, and so mark every state that any of them can lead to.
void sweep_row(Job *job, const Step *step, Index row) {
    Index phases = job->layout->cycle, states = state_count(job), width = job->size[DEFENDER];
    Index attacker = job->forces[ATTACKER][row];
    bool is_exploring = step->action == EXPLORE;
    for (Index column = 0, state = row * width; column < width; column++, state++) {
        double *waiting = job->matrices + state, moving = 0;
        for (Index phase = 1; phase < phases; phase++)
            moving += waiting[phase * states];
        if (moving == 0 && *waiting == 0)
            continue;
        bool leaves = !is_exploring && is_left(job, row, column);
        bool stops = leaves || is_over(job->layout, attacker, job->forces[DEFENDER][column]);
        moving += stops ? 0 : *waiting;
        double least = least_chance(job);
        if (moving > least && moving > 0) {
            double rounds = fight_out(job, step, row, column, stops, TAIL_SHARE * least / moving);
            mark_fought(job, state, is_exploring ? 0 : rounds);
            double *rest = is_exploring ? withdrawn(job, attacker, column) : NULL;
            if (rest)
                *rest += rounds;
        } else {
            job->pruned[job->battle] += moving;
        }
        if (leaves)
            withdraw(job, row, column, false);
        for (Index phase = stops; phase < phases; phase++)
            waiting[phase * states] = 0;
    }
}
