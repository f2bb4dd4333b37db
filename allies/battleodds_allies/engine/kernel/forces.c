// Rows of counts: numbering them, and taking hits from them.

#include "kernel.h"

static size_t hash(const Count *row, Index width) {
    uint64_t sum = 0;
    for (Index unit = 0; unit < width; unit++)
        sum = (sum + (uint64_t)row[unit]) * 0x9E3779B97F4A7C15u;
    return (size_t)(sum >> 32);
}

static bool are_equal(const Count *one, const Count *other, Index width) {
    Count difference = 0;
    for (Index unit = 0; unit < width; unit++)
        difference |= one[unit] ^ other[unit];
    return !difference;
}

static void copy(Count *to, const Count *from, Index width) {
    for (Index unit = 0; unit < width; unit++)
        to[unit] = from[unit];
}

// A new row gets the next number if `is_adding` and there is room, and -1 otherwise.
static Index number_of(Numbering *known, const Count *row, bool is_adding) {
    Index width = known->width, *slots = known->slots;
    size_t mask = 2 * (size_t)known->room - 1, slot = hash(row, width) & mask;
    while (slots[slot] && !are_equal(row, known->rows + (slots[slot] - 1) * width, width))
        slot = (slot + 1) & mask;
    if (!slots[slot] && is_adding && known->count < known->room) {
        copy(known->rows + known->count * width, row, width);
        slots[slot] = ++known->count;
    }
    return slots[slot] - 1;
}

// Gives how many rows got no number.
Index number_rows(Numbering *known, const Count *rows, Index count, Index is_adding,
                  Index *numbers) {
    Index missed = 0;
    for (Index each = 0; each < count; each++)
        missed += (numbers[each] = number_of(known, rows + each * known->width, is_adding)) < 0;
    return missed;
}

// `hits[kind * stride]` are the hits of each kind, and `spare` has room for a count a group.
static void take_hits(const Order *order, Count *force, const Count *hits, Index stride,
                      Count *spare) {
    Index groups = order->groups;
    for (Index group = 0; group < groups; group++) {
        uint64_t total = 0;  // unsigned, so that no counts can overflow it
        for (Index kind = 0; kind < order->kinds; kind++)
            total += order->has[kind * groups + group] ? (uint64_t)hits[kind * stride] : 0;
        spare[group] = (Count)total;
    }
    for (Index unit = 0; unit < order->units; unit++) {
        const Index *pays = order->pays + unit * groups;
        Count lost = force[unit];
        bool is_exposed = false;
        for (Index group = 0; lost > 0 && group < groups; group++) {
            is_exposed |= pays[group];
            lost = pays[group] && spare[group] < lost ? spare[group] : lost;
        }
        if (!is_exposed || lost <= 0)
            continue;
        force[unit] -= lost;
        for (Index group = 0; group < groups; group++)
            spare[group] -= pays[group] * lost;
    }
}

// Takes `hits` (kind, force) from `forces`, in place.
void lose_in_order(const Order *order, Count *forces, Index count, const Count *hits,
                   Count *spare) {
    for (Index each = 0; each < count; each++)
        take_hits(order, forces + each * order->units, hits + each, count, spare);
}

// Numbers what each of `scores` (kind, score) leaves of the forces from `first` to `end`, in
// `after` (force - first, score). Those that it adds count among them, so it can find a whole
// graph. Gives the force that it stopped at, or -1 if it ran out of room.
Index strike_in_order(const Order *order, Numbering *known, Index first, Index end,
                      const Count *scores, Index score_count, Index *after, Count *scratch) {
    Index force = first, width = known->width;
    for (; force < end && force < known->count; force++)
        for (Index score = 0; score < score_count; score++) {
            copy(scratch, known->rows + force * width, width);
            take_hits(order, scratch, scores + score, score_count, scratch + width);
            if ((*after++ = number_of(known, scratch, true)) < 0)
                return -1;
        }
    return force;
}
