// Putting a side's forces in order.

#include "kernel.h"

static const Count *force_at(const Graph *graph, Index force) {
    return graph->forces->rows + force * graph->forces->width;
}

// Unsigned, so that the counts of a faulty game cannot overflow it.
static Count hit_points(const Graph *graph, Index force) {
    uint64_t sum = 0;
    for (Index unit = 0; unit < graph->forces->width; unit++)
        sum += (uint64_t)force_at(graph, force)[unit] * (uint64_t)graph->hit_points[unit];
    return (Count)sum;
}

// By their counts, the last unit's first. Units that fight dwindle, and the others mount up.
static bool is_before(const Graph *graph, Index one, Index other, bool by_hit_points) {
    if (by_hit_points)
        return hit_points(graph, one) > hit_points(graph, other);
    const Count *ours = force_at(graph, one), *theirs = force_at(graph, other);
    for (Index unit = graph->forces->width; unit--;)
        if (ours[unit] != theirs[unit])
            return (ours[unit] > theirs[unit]) == (graph->hit_points[unit] > 0);
    return false;
}

// Whether no entry of `after` (force, score) leads to an earlier force.
bool leads_on(const Graph *graph, const Index *after, Index count, Index scores) {
    for (Index force = 0; force < count; force++)
        for (Index score = 0; score < scores; score++)
            if (graph->rank[*after++] < graph->rank[force])
                return false;
    return true;
}

// A merge sort, with `rank` for its scratch. Tells whether every link then leads on.
bool sort_forces(Graph *graph, Index by_hit_points) {
    Index count = graph->count = graph->forces->count, *order = graph->order, *merged = graph->rank;
    for (Index force = 0; force < count; force++)
        order[force] = force;
    for (Index run = 1; run < count; run *= 2) {
        for (Index first = 0; first < count; first += 2 * run) {
            Index middle = first + run < count ? first + run : count;
            Index end = middle + run < count ? middle + run : count;
            for (Index place = first, left = first, right = middle; place < end; place++) {
                bool is_right =
                    left == middle ||
                    (right < end && is_before(graph, order[right], order[left], by_hit_points));
                merged[place] = order[is_right ? right++ : left++];
            }
        }
        for (Index place = 0; place < count; place++)
            order[place] = merged[place];
    }
    for (Index place = 0; place < count; place++)
        graph->rank[order[place]] = place;
    for (Index link = 0; link < graph->links; link++)
        if (!leads_on(graph, graph->after + link * count, count, 1))
            return false;
    return true;
}
