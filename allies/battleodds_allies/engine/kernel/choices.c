// An exchange in which a side chooses its losses: its mean value, and where its chance goes.
//
// The defender chooses before it throws, and the attacker last of all, so the value is
//
//     the mean over the defender's menus, of the least over their members d,
//     of the mean over the attacker's menus, of the most over their members a, of values[a, d].

#include "grid.h"

// What one remnant can come to. For a side that does not choose, that is one place.
typedef struct {
    const Index *forces;
    Index count;
} Menu;

static inline Menu menu_at(const Job *job, const Remnants *left, Index side, Index each) {
    Index number = left[side].places[each];
    if (!left[side].members)
        return (Menu){job->forces[side] + number, 1};
    const Index *first = left[side].first_members + number;
    return (Menu){left[side].members + first[0], first[1] - first[0]};
}

// Where the tables have the attacker's remnant number `each`, which is a menu.
static inline Index table_row(const Job *job, const Remnants *left, Index each) {
    return (left - job->remnants) / 2 * job->most_menus + left[ATTACKER].places[each];
}

// For every column, the value of the attacker's best choice. A whole row of states shares it.
static const double *best_of(Job *job, const Remnants *left, Index each, const double *values) {
    Menu menu = menu_at(job, left, ATTACKER, each);
    const Index *rows = job->places[ATTACKER];
    Index width = job->size[DEFENDER];
    if (menu.count == 1)
        return values + rows[menu.forces[0]] * width;
    Index number = table_row(job, left, each);
    double *restrict best = job->best + number * width;
    if (job->best_stamps[number] == job->visit)
        return best;
    job->best_stamps[number] = job->visit;
    for (Index column = 0; column < width; column++) {
        best[column] = values[rows[menu.forces[0]] * width + column];
        job->best_rows[number * width + column] = -1;
    }
    for (Index member = 1; member < menu.count; member++) {
        const double *restrict row = values + rows[menu.forces[member]] * width;
        for (Index column = 0; column < width; column++)
            best[column] = row[column] > best[column] ? row[column] : best[column];
    }
    job->work += (int64_t)menu.count * width;
    return best;
}

// Fills in `job->rows`, and `job->by_column` for all that the defender can choose.
static void weigh(Job *job, const Remnants *left, const double *values) {
    const Remnants *attacker = &left[ATTACKER];
    for (Index each = 0; each < attacker->count; each++)
        job->rows[each] = best_of(job, left, each, values);

    const Index *restrict places = job->places[DEFENDER];
    Index *restrict columns = job->columns, count = 0;
    int64_t *restrict stamps = job->column_stamps, stamp = ++job->weighing;
    for (Index each = 0; each < left[DEFENDER].count; each++) {
        Menu menu = menu_at(job, left, DEFENDER, each);
        for (Index member = 0; member < menu.count; member++) {
            Index column = columns[count] = places[menu.forces[member]];
            count += stamps[column] != stamp;
            stamps[column] = stamp;
        }
        job->work += 4 * menu.count;
    }
    for (Index lane = 0; lane < 4; lane++)
        columns[count + lane] = columns[0];
    for (const Index *at = columns; at < columns + count; at += 4) {
        double sums[4] = {0};
        for (Index each = 0; each < attacker->count; each++)
            for (Index lane = 0; lane < 4; lane++)
                sums[lane] += attacker->chances[each] * job->rows[each][at[lane]];
        for (Index lane = 0; lane < 4; lane++)
            job->by_column[at[lane]] = sums[lane];
    }
    job->work += (int64_t)2 * count * attacker->count;
}

static inline double least_of(const Job *job, Menu menu) {
    const Index *places = job->places[DEFENDER];
    double least = job->by_column[places[menu.forces[0]]];
    for (Index member = 1; member < menu.count; member++) {
        double value = job->by_column[places[menu.forces[member]]];
        least = value < least ? value : least;
    }
    return least;
}

double mean_of_choices(Job *job, const Remnants *left, const double *values) {
    weigh(job, left, values);
    double total = 0;
    for (Index each = 0; each < left[DEFENDER].count; each++)
        total += left[DEFENDER].chances[each] * least_of(job, menu_at(job, left, DEFENDER, each));
    return total;
}

// Of equally good choices a side takes the first, which is nearest to its order of loss.
static Index defender_choice(const Job *job, Menu menu) {
    double enough = least_of(job, menu) + job->rewards->tie;
    while (--menu.count && job->by_column[job->places[DEFENDER][*menu.forces]] > enough)
        menu.forces++;
    return job->places[DEFENDER][*menu.forces];
}

static Index attacker_choice(Job *job, const Remnants *left, Index each, Index column,
                             const double *values) {
    Menu menu = menu_at(job, left, ATTACKER, each);
    const Index *rows = job->places[ATTACKER];
    if (menu.count == 1)
        return rows[*menu.forces];
    Index width = job->size[DEFENDER],
          *known = job->best_rows + table_row(job, left, each) * width + column;
    if (*known < 0) {
        double enough = job->rows[each][column] - job->rewards->tie;
        while (--menu.count && values[rows[*menu.forces] * width + column] < enough)
            menu.forces++;
        *known = rows[*menu.forces];
    }
    return *known;
}

static inline void tally(Job *job, Index side, Menu menu, Index place, double chance) {
    Index force = job->forces[side][place];
    if (force != *menu.forces && job->drift[side]) {
        job->drift[side][force] += chance;
        job->drift[side][*menu.forces] -= chance;
    }
}

void push_choices(Job *job, const Remnants *left, double chance, const double *values,
                  double *after) {
    weigh(job, left, values);
    for (Index one = 0; one < left[DEFENDER].count; one++) {
        Menu menu = menu_at(job, left, DEFENDER, one);
        Index column = defender_choice(job, menu);
        double weight = chance * left[DEFENDER].chances[one];
        tally(job, DEFENDER, menu, column, weight);
        for (Index each = 0; each < left[ATTACKER].count; each++) {
            Index row = attacker_choice(job, left, each, column, values);
            double both = weight * left[ATTACKER].chances[each];
            after[row * job->size[DEFENDER] + column] += both;
            tally(job, ATTACKER, menu_at(job, left, ATTACKER, each), row, both);
        }
    }
    job->work += (int64_t)16 * left[ATTACKER].count * left[DEFENDER].count;
}
