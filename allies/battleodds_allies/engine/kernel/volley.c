// What one side's throw leaves of the other.

#include "volley.h"

// Lists a force the first time that it gets a chance. Gives the new length of the list.
static inline Index add(Index *restrict list, Index count, double *restrict sums, Index force,
                        double chance) {
    list[count] = force;
    count += (sums[force] == 0) & (chance > 0);
    sums[force] += chance;
    return count;
}

static void collect(Remnants *left, double *sums) {
    for (Index each = 0; each < left->count; each++) {
        left->chances[each] = sums[left->places[each]];
        sums[left->places[each]] = 0;
    }
}

// Goes through the scores of one aimed kind and, for each, of all the later ones.
static void aim(const Fire *fire, const Hits *hits, Index kind, const Index *after, double chance,
                double trim, Remnants *left, double *sums) {
    Hits some = trimmed(hits[kind], fire->chances, trim / chance);
    left->dropped += chance * some.dropped;
    for (Index score = some.least; score < some.end; score++) {
        const Index *struck = after + score * fire->strides[kind];
        double both = chance * fire->chances[some.zero + score];
        if (kind + 1 == fire->aimed_kinds)
            left->count = add(left->places, left->count, sums, *struck, both);
        else if (both > 0)
            aim(fire, hits, kind + 1, struck, both, trim, left, sums);
    }
}

const Remnants *wound(Job *job, const Fire *fire, const Hits *hits, Index target, double trim) {
    Remnants *left = &job->remnants[2 * job->layout->cycle];
    left->count = 0;
    left->dropped = 0;
    aim(fire, hits, 0, fire->after_aimed + target * fire->scores, 1, trim, left, job->sums);
    collect(left, job->sums);
    return left;
}

static inline Index after_hits(const Index *after, Index force, Index hits) {
    while (hits--)
        force = after[force];
    return force;
}

// Each hit leaves another force, until there is nothing left to strike.
static void plain_hits(const Fire *fire, Hits hits, Index force, const Index *places,
                       Remnants *left) {
    const Index *after = fire->after_plain;
    const double *chances = fire->chances + (hits.zero + hits.least);
    Index scores = hits.end - hits.least, count = 0;
    Index *restrict reached = left->places;
    double *restrict shares = left->chances;
    for (force = after_hits(after, force, hits.least);; force = after[force]) {
        reached[count] = places[force];
        shares[count] = chances[count];
        if (++count == scores || after[force] == force)
            break;
    }
    for (Index spare = count; spare < scores; spare++)
        shares[count - 1] += chances[spare];
    left->count = count;
    left->dropped = hits.dropped;
    left->in_a_row = reached[count - 1] - reached[0] == count - 1;
}

static void mixed_hits(Job *job, const Fire *fire, const Hits *hits, Index side, Index place,
                       double trim, Remnants *left) {
    const Index *forces = job->forces[side], *places = job->places[side];
    const Remnants *wounded = wound(job, fire, hits, forces[place], trim);
    left->count = 0;
    left->dropped = wounded->dropped;
    left->in_a_row = false;
    Hits plain = {0};
    if (fire->kinds > fire->aimed_kinds)
        plain = trimmed(hits[fire->aimed_kinds], fire->chances, trim);
    for (Index each = 0; each < wounded->count; each++) {
        Index force = wounded->places[each], found = places[force];
        double chance = wounded->chances[each];
        // A game that breaks its contract could lead out of the grid, or back up it.
        if (found < place || found >= job->size[side] || forces[found] != force) {
            job->is_faulty = true;
        } else if (!plain.end) {
            left->count = add(left->places, left->count, job->sums, force, chance);
        } else {
            Hits some = trimmed(plain, fire->chances, trim / chance);
            left->dropped += chance * some.dropped;
            force = after_hits(fire->after_plain, force, some.least);
            Index count = left->count;
            for (Index score = some.least; score < some.end; score++) {
                count = add(left->places, count, job->sums, force,
                            chance * fire->chances[some.zero + score]);
                force = fire->after_plain[force];
            }
            left->count = count;
            job->work += 4 * (some.end - some.least);
        }
    }
    collect(left, job->sums);
    left->stays = 0;
    for (Index each = 0; each < left->count; each++) {
        left->places[each] = places[left->places[each]];
        left->stays += left->places[each] == place ? left->chances[each] : 0;
    }
}

static inline void volley(Job *job, const Fire *fire, Index side, Index place, Index shooter,
                          double trim, Remnants *left) {
    Index target = job->forces[side][place];
    const Hits *hits = throw_at(fire, shooter, target);
    bool is_aimed = false;
    for (Index kind = 0; hits && kind < fire->aimed_kinds; kind++)
        is_aimed |= hits[kind].end > 1;
    if (is_aimed) {
        mixed_hits(job, fire, hits, side, place, trim, left);
    } else if (hits && fire->kinds > fire->aimed_kinds) {
        Hits plain = trimmed(hits[fire->aimed_kinds], fire->chances, trim);
        plain_hits(fire, plain, target, job->places[side], left);
        left->stays = left->places[0] == place ? left->chances[0] : 0;
    } else {
        left->count = 1;
        left->places[0] = place;
        left->chances[0] = left->stays = 1;
        left->dropped = 0;
        left->in_a_row = true;
    }
}

Remnants *exchange(Job *job, Index phase, Index row, Index column, double trim, Index slot) {
    const Fire *const *fires = job->layout->fires + 2 * phase;
    Remnants *left = job->remnants + 2 * slot;
    Index attacker = job->forces[ATTACKER][row], defender = job->forces[DEFENDER][column];
    volley(job, fires[ATTACKER], ATTACKER, row, defender, trim, &left[ATTACKER]);
    volley(job, fires[DEFENDER], DEFENDER, column, attacker, trim, &left[DEFENDER]);
    job->work += (int64_t)(left[ATTACKER].count + 8) * (left[DEFENDER].count + 8);
    return left;
}
