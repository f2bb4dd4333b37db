// From the dice of each throw to the chances of its hits.

#include "volley.h"

// Anything less is taken for 0, as subnormal numbers are slow.
#define LEAST_CHANCE 1e-300
// A throw with fewer scores is kept whole: it belongs to a small battle, which drops nothing.
#define LEAST_TRIMMED 64

// Each side of a battle throws far fewer dice. The limit keeps their sums from overflowing.
#define MOST_DICE 1000000

enum { VIEW, KIND };

// The lots of the view that starts at lot `first` end here.
static Index end_of_view(const Throws *throws, Index first, Index view) {
    while (first < throws->lots && throws->labels[2 * first + VIEW] == view)
        first++;
    return first;
}

// Sets each kind's span to one more than its most hits. Kinds that nobody scores are taken out of
// `fire` and the lots. Gives the room that the chances need, or -1 for a number out of range.
int64_t measure_throws(Fire *fire, Throws *throws, Index *spans) {
    Index shooters = fire->shooters, *labels = throws->labels, kept = 0;
    for (Index each = 0; each < throws->lots * shooters; each++)
        if (throws->numbers[each] < 0 || throws->numbers[each] > MOST_DICE)
            return -1;
    int64_t room = 0;
    for (Index kind = 0; kind < fire->kinds; kind++) {
        int64_t scores = 0;
        spans[kind] = 1;
        for (Index view = 0, first = 0, end; view < throws->views; view++, first = end) {
            end = end_of_view(throws, first, view);
            for (Index shooter = 0; shooter < shooters; shooter++) {
                Count dice = 0;
                for (Index lot = first; lot < end; lot++)
                    dice += labels[2 * lot + KIND] == kind
                                ? throws->numbers[lot * shooters + shooter]
                                : 0;
                Index span = 1 + (dice < throws->most_hits ? (Index)dice : throws->most_hits);
                spans[kind] = span > spans[kind] ? span : spans[kind];
                scores += span;
            }
        }
        bool is_scored = spans[kind] > 1;
        for (Index lot = 0; lot < throws->lots; lot++)
            if (labels[2 * lot + KIND] == kind)
                labels[2 * lot + KIND] = is_scored ? kept : -1;
        kept += is_scored;
        room += is_scored ? scores : 0;
    }
    fire->kinds = kept;
    return room;
}

// Only positive terms are added, so small tails keep their digits. Hits past `most` count as that.
static void add_die(double *chances, Hits *hits, double hit, Index most) {
    Index top = hits->end - 1;
    double from_top = chances[top] * hit;
    for (Index score = top; score > hits->least; score--)
        chances[score] = chances[score] * (1 - hit) + chances[score - 1] * hit;
    chances[hits->least] *= 1 - hit;
    if (top == most)
        chances[top] += from_top;
    else if (from_top >= LEAST_CHANCE)
        chances[hits->end++] = from_top;
    while (chances[hits->least] < LEAST_CHANCE)
        hits->least++;
}

// Fills in the hits of one kind in one view, whose lots are from `first` to `end`, and gives how
// much of `fire->chances` is then used. A force mostly has the dice of the next in order and one
// more, so they are taken weakest first.
static Index convolve(Fire *fire, const Throws *throws, const Graph *shooters, Index kind,
                      Index view, Index first, Index end, Index used, double trim,
                      double *chances) {
    Hits whole = {0}, *by_shooter = fire->hits + view * fire->shooters * fire->kinds + kind;
    for (Index place = shooters->count, last = -1; place--;) {
        Index shooter = shooters->order[place];
        if (shooter >= fire->shooters)
            continue;
        bool adds_to_last = last >= 0, is_same = adds_to_last;
        for (Index lot = first; adds_to_last && lot < end; lot++) {
            const Count *dice = throws->numbers + lot * fire->shooters;
            if (throws->labels[2 * lot + KIND] == kind) {
                adds_to_last = dice[shooter] >= dice[last];
                is_same &= dice[shooter] == dice[last];
            }
        }
        Hits *hits = by_shooter + shooter * fire->kinds;
        if (is_same) {
            *hits = by_shooter[last * fire->kinds];
            continue;
        }
        if (!adds_to_last) {
            whole = (Hits){.end = 1};
            chances[0] = 1;
        }
        for (Index lot = first; lot < end; lot++) {
            const Count *dice = throws->numbers + lot * fire->shooters;
            if (throws->labels[2 * lot + KIND] == kind)
                for (Count die = adds_to_last ? dice[last] : 0; die < dice[shooter]; die++)
                    add_die(chances, &whole, throws->chances[lot], throws->most_hits);
        }
        *hits = trimmed(whole, chances, whole.end - whole.least < LEAST_TRIMMED ? 0 : trim);
        hits->zero = (int32_t)used - hits->least;
        for (Index score = hits->least; score < hits->end; score++)
            fire->chances[used++] = chances[score];
        last = shooter;
    }
    return used;
}

void convolve_throws(Fire *fire, const Throws *throws, const Graph *shooters, double trim,
                     double *scratch) {
    for (Index view = 0, first = 0, end, used = 0; view < throws->views; view++, first = end) {
        end = end_of_view(throws, first, view);
        for (Index kind = 0; kind < fire->kinds; kind++)
            used = convolve(fire, throws, shooters, kind, view, first, end, used, trim, scratch);
    }
}
