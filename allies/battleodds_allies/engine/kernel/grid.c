// Setting one battle's grid up, and listing where it ends.

#include "grid.h"

static bool threatens(const Fire *fire, Index shooter, Index target) {
    const Hits *hits = throw_at(fire, shooter, target);
    for (Index kind = 0; hits && kind < fire->kinds; kind++) {
        if (hits[kind].end == 1)
            continue;
        Index after = kind < fire->aimed_kinds
                          ? fire->after_aimed[target * fire->scores + fire->strides[kind]]
                          : fire->after_plain[target];
        if (after != (fire->menus ? 0 : target))
            return true;
    }
    return false;
}

// Whether the closing phase applies, or no die of a round can strike anything.
bool is_over(const Layout *layout, Index attacker, Index defender) {
    if (closed(layout, ATTACKER, attacker, defender) != attacker ||
        closed(layout, DEFENDER, defender, attacker) != defender)
        return true;
    for (Index phase = layout->cycle; phase--;) {
        const Fire *const *fires = layout->fires + 2 * phase;
        if (threatens(fires[ATTACKER], defender, attacker) ||
            threatens(fires[DEFENDER], attacker, defender))
            return false;
    }
    return true;
}

static inline void find(Job *job, Index side, Index force) {
    Index rank = job->layout->sides[side]->rank[force];
    job->found[side][rank / 64] |= (uint64_t)1 << rank % 64;
}

// Gives places to the forces found, in order. Links only lead on, so one pass follows them all.
static void place_found(Job *job, Index side, Index links) {
    const Graph *graph = job->layout->sides[side];
    Index count = 0;
    for (Index word = 0; word * 64 < graph->count; word++) {
        uint64_t placed = 0, waiting;
        while ((waiting = job->found[side][word] & ~placed)) {
            Index bit = __builtin_ctzll(waiting), force = graph->order[word * 64 + bit];
            placed |= (uint64_t)1 << bit;
            job->places[side][force] = count;
            job->forces[side][count++] = force;
            for (Index link = 0; link < links; link++)
                find(job, side, graph->after[link * graph->count + force]);
        }
    }
    job->size[side] = count;
    job->work += 20 * count + graph->count / 64;
}

// Finds all that an opening phase can leave of a side. Every hit of such a phase is aimed.
static void find_wounded(Job *job, const Fire *fire, Index side) {
    Remnants *left = spare_remnants(job);
    for (Index place = 0; place < job->size[side]; place++)
        for (Index enemy = 0; enemy < job->size[!side]; enemy++) {
            Index target = job->forces[side][place];
            const Hits *hits = throw_at(fire, job->forces[!side][enemy], target);
            if (!hits)
                continue;
            wound(job, fire, hits, target, 0, left);
            for (Index each = 0; each < left->count; each++) {
                Index number = left->places[each];
                if (!left->members)
                    find(job, side, number);
                else
                    for (Index at = left->first_members[number];
                         at < left->first_members[number + 1]; at++)
                        find(job, side, left->members[at]);
            }
        }
}

// A layout may serve many battles, so each picks out the forces that it can reach.
void gather(Job *job) {
    const Layout *layout = job->layout;
    const Index *first = job->first_starts + job->battle;
    for (Index side = 0; side < 2; side++) {
        for (Index word = 0; word * 64 < layout->sides[side]->count; word++)
            job->found[side][word] = 0;
        for (Index start = first[0]; start < first[1]; start++)
            find(job, side, job->starts[side][start]);
    }
    for (Index phase = layout->cycle; phase < layout->cycle + layout->opening; phase++) {
        for (Index side = 0; side < 2; side++)
            place_found(job, side, 0);
        for (Index side = 0; side < 2; side++)
            find_wounded(job, layout->fires[2 * phase + side], side);
    }
    for (Index side = 0; side < 2; side++)
        place_found(job, side, layout->sides[side]->links);
}

// Empties the first `target` matrices.
void clear_row(Job *job, const Step *step, Index row) {
    Index width = job->size[DEFENDER];
    for (Index number = 0; number < step->target; number++) {
        double *chances = matrix(job, number) + row * width;
        for (Index column = 0; column < width; column++)
            chances[column] = 0;
    }
    uint8_t *marks = job->marks + row * width;
    for (Index column = 0; step->marks >= 0 && column < width; column++)
        marks[column] = (uint8_t)step->marks;
}

void seed(Job *job) {
    const Index *first = job->first_starts + job->battle;
    for (Index start = first[0]; start < first[1]; start++)
        matrix(job, 0)[start_state(job, start)] += job->start_chances[start];
    job->pruned[job->battle] = 0;
}

// `run_job` leaves room for a row's entries. A list that has none at all is not wanted.
static void note(const Job *job, List *list, Index attacker, Index defender, Index marks,
                 double chance) {
    if (!list->room)
        return;
    Index entry[] = {job->battle, attacker, defender, marks};
    for (Index field = 0; field < 4; field++)
        list->entries[field * list->room + list->count] = entry[field];
    list->chances[list->count++] = chance;
}

// If only the limit on rounds ends the battle here, the rules say to press on.
void note_retreat(Job *job, Index row, Index column) {
    Index attacker = job->forces[ATTACKER][row], state = row * job->size[DEFENDER] + column;
    double chance = matrix(job, 0)[state];
    if (chance > job->least_noted)
        note(job, &job->decisions, attacker, job->forces[DEFENDER][column],
             is_left(job, row, column) ? LEFT : PRESSED, chance);
}

// Lists the states that have any chance, and the decisions made. Among ALL, every one is left.
void list_row(Job *job, const Step *step, Index row) {
    const Layout *layout = job->layout;
    Index width = job->size[DEFENDER], attacker = job->forces[ATTACKER][row];
    const double *chances = matrix(job, 0);
    for (Index column = 0, state = row * width; column < width; column++, state++) {
        Index defender = job->forces[DEFENDER][column];
        if (job->marks[state] & PRESSED)
            note(job, &job->decisions, attacker, defender, PRESSED, 0);
        if (chances[state] == 0)
            continue;
        Index marks = 0;
        if (is_over(layout, attacker, defender)) {
            marks = OVER | STOPPED;
        } else if (step->among == ALL || is_left(job, row, column)) {
            marks = STOPPED;
            note_retreat(job, row, column);
        }
        note(job, &job->endings, closed(layout, ATTACKER, attacker, defender),
             closed(layout, DEFENDER, defender, attacker), marks, chances[state]);
    }
}
