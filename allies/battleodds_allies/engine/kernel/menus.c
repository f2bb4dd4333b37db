// Listing what a side that chooses its losses can be left with, after every score.
//
// Sets of forces are bits, in the order of preference. Hits are placed one at a time in every way,
// and of the results only the legal ones are listed.

#include "kernel.h"

static Index words(const Choices *choices) {
    return choices->forces / 64 + 1;
}

static void clear(const Choices *choices, uint64_t *set) {
    for (Index word = 0; word < words(choices); word++)
        set[word] = 0;
}

static void put(const Choices *choices, uint64_t *set, Index force) {
    Index place = choices->preference[force];
    set[place / 64] |= (uint64_t)1 << place % 64;
}

#define FOR_EACH_MEMBER(force, set)                                                                \
    for (Index word = 0, force; word < words(choices); word++)                                     \
        for (uint64_t bits = (set)[word];                                                          \
             bits && (force = choices->by_preference[word * 64 + __builtin_ctzll(bits)], true);    \
             bits &= bits - 1)

// One more hit of a kind. A force with nothing for it to strike stays as it is.
static void hit_once(const Choices *choices, Index kind, uint64_t *set) {
    const bool *strikes = choices->strikes + kind * choices->columns;
    uint64_t *before = choices->sets + (choices->kinds + 1) * words(choices);
    for (Index word = 0; word < words(choices); word++) {
        before[word] = set[word];
        set[word] = 0;
    }
    FOR_EACH_MEMBER(force, before) {
        const Index *links = choices->links + force * choices->columns;
        bool is_struck = false;
        for (Index column = 0; column < choices->columns; column++)
            if (strikes[column] && links[column] != force) {
                put(choices, set, links[column]);
                is_struck = true;
            }
        if (!is_struck)
            put(choices, set, force);
    }
}

static bool is_menu(const Menus *menus, Index menu, const Index *members, Index count) {
    const Index *first = menus->first_members + menu;
    bool is_same = first[1] - first[0] == count;
    for (Index each = 0; is_same && each < count; each++)
        is_same = menus->members[first[0] + each] == members[each];
    return is_same;
}

// The number of the menu of a set's legal forces, among the target's; or -1 for want of room.
static Index menu_of(Menus *menus, const Choices *choices, const uint64_t *set) {
    if (menus->menu_count == menus->menu_room ||
        menus->member_room - menus->member_count < choices->forces)
        return -1;
    Index *members = menus->members + menus->member_count, count = 0;
    uint64_t hash = 0;
    FOR_EACH_MEMBER(force, set) {
        if (count && choices->flaws[force] > choices->flaws[members[0]])
            continue;
        if (count && choices->flaws[force] < choices->flaws[members[0]])
            hash = 0, count = 0;
        members[count++] = force;
        hash = (hash + (uint64_t)force + 1) * 0x9E3779B97F4A7C15u;
    }
    Index first = menus->first_menus[menus->targets], *slots = choices->slots;
    size_t mask = (size_t)choices->slot_count - 1, slot = (size_t)(hash >> 32) & mask;
    while (slots[slot] && !is_menu(menus, first + slots[slot] - 1, members, count))
        slot = (slot + 1) & mask;
    if (!slots[slot]) {
        menus->member_count += count;
        menus->first_members[++menus->menu_count] = menus->member_count;
        slots[slot] = menus->menu_count - first;
    }
    return slots[slot] - 1;
}

// Fills in `after` for every score of a last kind that strikes anything. What such a hit makes of a
// menu does not depend on the hits that led there, so it is worked out once.
static Index *list_plain_scores(Menus *menus, const Choices *choices, Index *after) {
    Index kind = choices->kinds - 1, *following = choices->slots + choices->slot_count;
    uint64_t *set = choices->sets + choices->kinds * words(choices);
    Index menu = menu_of(menus, choices, set - words(choices));
    for (Index hits = 1; menu >= 0; hits++) {
        *after++ = menu;
        if (hits == choices->spans[kind])
            return after;
        if (!following[menu]) {
            const Index *first = menus->first_members + menus->first_menus[menus->targets] + menu;
            clear(choices, set);
            for (Index member = first[0]; member < first[1]; member++)
                put(choices, set, menus->members[member]);
            hit_once(choices, kind, set);
            following[menu] = menu_of(menus, choices, set) + 1;
        }
        menu = following[menu] - 1;
    }
    return NULL;
}

// Fills in `after` for every score of one kind and the later ones, from set number `kind`.
// Gives where it got to, or null for want of room.
static Index *list_scores(Menus *menus, const Choices *choices, Index kind, Index *after) {
    const uint64_t *before = choices->sets + kind * words(choices);
    if (kind == choices->kinds)
        return (*after = menu_of(menus, choices, before)) < 0 ? NULL : after + 1;
    if (kind == choices->kinds - 1 && choices->ends_plain)
        return list_plain_scores(menus, choices, after);
    uint64_t *set = choices->sets + (kind + 1) * words(choices);
    for (Index word = 0; word < words(choices); word++)
        set[word] = before[word];
    for (Index hits = 0; after && hits < choices->spans[kind]; hits++) {
        if (hits)
            hit_once(choices, kind, set);
        after = list_scores(menus, choices, kind + 1, after);
    }
    return after;
}

// Fills in `after` (target, score). Tells whether it is done; if not, it wants more room.
bool list_menus(Menus *menus, const Choices *choices, Index *after) {
    Index scores = 1;
    for (Index kind = 0; kind < choices->kinds; kind++)
        scores *= choices->spans[kind];
    for (; menus->targets < choices->targets; menus->targets++) {
        Index target = menus->targets;
        menus->menu_count = menus->first_menus[target];
        menus->member_count = menus->first_members[menus->menu_count];
        for (Index slot = 0; slot < 2 * choices->slot_count; slot++)
            choices->slots[slot] = 0;
        clear(choices, choices->sets);
        put(choices, choices->sets, target);
        if (!list_scores(menus, choices, 0, after + target * scores))
            return false;
        menus->first_menus[target + 1] = menus->menu_count;
    }
    return true;
}
