// Pulling values back: through one phase, or from the end of the battle, making its decisions.

#include "grid.h"

static inline double ending_value(const Job *job, const Reward *reward, Index row, Index column) {
    Index attacker = job->forces[ATTACKER][row], defender = job->forces[DEFENDER][column];
    Index terms = reward->terms;
    const double *own = reward->factors[ATTACKER], *enemy = reward->factors[DEFENDER];
    own += terms * closed(job->layout, ATTACKER, attacker, defender);
    enemy += terms * closed(job->layout, DEFENDER, defender, attacker);
    double value = 0;
    for (Index term = 0; term < terms; term++)
        value += own[term] * enemy[term];
    return value;
}

// The mean of `values` over the states that an exchange leads to. Four columns at a time keep their
// sums in registers.
static double mean(Job *job, const Remnants *left, const double *values) {
    if (has_choices(left))
        return mean_of_choices(job, left, values);
    const Remnants *rows = &left[ATTACKER], *columns = &left[DEFENDER];
    Index width = job->size[DEFENDER], column = 0;
    double total = 0;
    for (; column + 4 <= columns->count; column += 4) {
        const Index *at = columns->places + column;
        double sums[4] = {0};
        if (are_in_a_row(at))
            for (Index each = 0; each < rows->count; each++)
                for (Index lane = 0; lane < 4; lane++)
                    sums[lane] +=
                        rows->chances[each] * values[rows->places[each] * width + at[0] + lane];
        else
            for (Index each = 0; each < rows->count; each++)
                for (Index lane = 0; lane < 4; lane++)
                    sums[lane] +=
                        rows->chances[each] * values[rows->places[each] * width + at[lane]];
        for (Index lane = 0; lane < 4; lane++)
            total += columns->chances[column + lane] * sums[lane];
    }
    for (; column < columns->count; column++) {
        double sum = 0;
        for (Index each = 0; each < rows->count; each++)
            sum +=
                rows->chances[each] * values[rows->places[each] * width + columns->places[column]];
        total += columns->chances[column] * sum;
    }
    return total;
}

// Takes the remnants of a lower level out of the attacker's, and gives their chance.
static double take_fallen(const Job *job, const Count *levels, Index row, Remnants *rows) {
    const Index *forces = job->forces[ATTACKER];
    Index kept = 0;
    double fallen = 0;
    for (Index each = 0; each < rows->count; each++) {
        if (levels[forces[rows->places[each]]] < levels[forces[row]]) {
            fallen += rows->chances[each];
        } else {
            rows->places[kept] = rows->places[each];
            rows->chances[kept++] = rows->chances[each];
        }
    }
    rows->count = kept;
    return fallen;
}

void fill_row(Job *job, const Step *step, Index row) {
    double *values = matrix(job, step->target) + row * job->size[DEFENDER];
    for (Index column = 0; column < job->size[DEFENDER]; column++)
        values[column] = ending_value(job, &job->rewards[step->reward], row, column);
}

static bool is_pulled(const Job *job, const Step *step, Index row, Index column) {
    const Layout *layout = job->layout;
    Index attacker = job->forces[ATTACKER][row], defender = job->forces[DEFENDER][column];
    if (step->among == ALL)
        return true;
    bool is_wanted =
        step->among == STARTING
            ? attacker < layout->opened[ATTACKER] && defender < layout->opened[DEFENDER]
            : job->marks[row * job->size[DEFENDER] + column] & FOUGHT;
    return is_wanted && !is_over(layout, attacker, defender);
}

// One phase. Rows and columns come strongest first, so the source may also be the target.
void pull_row(Job *job, const Step *step, Index row) {
    const Reward *reward = &job->rewards[step->reward];
    Index width = job->size[DEFENDER], attacker = job->forces[ATTACKER][row];
    double *values = matrix(job, step->target), trim = is_pruned(job) ? reward->trim : 0;
    for (Index column = 0, state = row * width; column < width; column++, state++) {
        if (!is_pulled(job, step, row, column)) {
            values[state] = ending_value(job, reward, row, column);
            continue;
        }
        Remnants *left = exchange(job, step->phase, row, column, trim, 0);
        double fallen = reward->levels ? take_fallen(job, reward->levels, row, left) : 0;
        values[state] = fallen + mean(job, left, matrix(job, step->source));
        if (step->among == OPEN && reward->rule == ABOVE && values[state] > reward->limit &&
            job->may_leave[attacker])
            job->marks[state] |= LEFT;
    }
}

// Matrix `target + reward * phases + k` has the value of each state just before phase `k`. On the
// way in, a state's own values are those of stopping there.
static void decide(Job *job, const Step *step, Index row, Index column) {
    const Layout *layout = job->layout;
    Index phases = layout->cycle, states = state_count(job), width = job->size[DEFENDER];
    Index attacker = job->forces[ATTACKER][row], state = row * width + column;
    bool is_open = !is_over(layout, attacker, job->forces[DEFENDER][column]);
    double stays = 1, trim = is_pruned(job) ? job->rewards[0].trim : 0;
    for (Index phase = !is_open; phase < phases; phase++) {
        const Remnants *left = exchange(job, phase, row, column, trim, phase);
        stays *= left[ATTACKER].stays * left[DEFENDER].stays;
    }
    is_open &= stays < 1;

    Index rest = layout->after_retreat && is_open ? layout->after_retreat[attacker] : attacker;
    bool may_leave = job->may_leave && job->may_leave[attacker];
    for (Index number = 0; number < job->reward_count; number++) {
        const Reward *reward = &job->rewards[number];
        double *values = matrix(job, step->target + number * phases), *own = values + state;
        job->stopping[number] = values[job->places[ATTACKER][rest] * width + column];
        // With the next round here worth nothing, a phase is worth its ways out.
        *own = 0;
        for (Index phase = phases - 1; phase >= !is_open; phase--)
            own[phase * states] = mean(job, job->remnants + 2 * phase,
                                       values + (phase + 1 < phases ? phase + 1 : 0) * states);
        if (!is_open)
            continue;
        *own /= 1 - stays;  // whoever presses on does so again after a round without losses
        if (may_leave && ((reward->rule == BELOW && *own < reward->limit) ||
                          (reward->rule == WORSE && *own + reward->limit < job->stopping[number])))
            job->marks[state] |= LEFT;
    }

    bool stops = !is_open || is_left(job, row, column);
    for (Index number = 0; number < job->reward_count; number++) {
        double *own = matrix(job, step->target + number * phases) + state;
        double returning = *own = stops ? job->stopping[number] : *own;
        for (Index phase = phases; --phase;) {
            const Remnants *left = job->remnants + 2 * phase;
            returning *= left[ATTACKER].stays * left[DEFENDER].stays;
            own[phase * states] += returning;
        }
    }
}

// Backward induction, weakest first. A state that is not marked as fought is taken to be an ending.
void induce_row(Job *job, const Step *step, Index row) {
    Index phases = job->layout->cycle, width = job->size[DEFENDER];
    for (Index column = width; column--;) {
        Index state = row * width + column;
        for (Index number = 0; number < job->reward_count; number++) {
            double value = ending_value(job, &job->rewards[number], row, column);
            for (Index phase = 0; phase < phases; phase++)
                matrix(job, step->target + number * phases + phase)[state] = value;
        }
        if (job->marks[state] & FOUGHT)
            decide(job, step, row, column);
    }
}

void read_values(Job *job, const Step *step) {
    const Index *first = job->first_starts + job->battle;
    for (Index start = first[0]; start < first[1]; start++)
        job->values[start] = matrix(job, step->source)[start_state(job, start)];
}
