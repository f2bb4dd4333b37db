// What Python and the kernel pass to each other. ../_kernel.py mirrors every type here.
//
// The kernel knows numbers only, allocates nothing and calls no library. A comment such as
// (force, unit) gives the axes of an array. docs/allies-engine.md has the mathematics.

#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef _WIN32
#define EXPORT __declspec(dllexport)
#else
#define EXPORT __attribute__((visibility("default")))
#endif

typedef ptrdiff_t Index;
typedef int64_t Count;

enum { ATTACKER, DEFENDER };

// Different rows of counts, numbered in the order in which they came.
typedef struct {
    Index width, count, room;  // `room` is a power of two
    Count *rows;               // (number, width)
    Index *slots;  // twice `room`: a row's number plus one, at its hash or soon after; 0 where free
} Numbering;

// Some kinds of hit on units that are lost in order. ../_order_of_loss.py has the argument.
typedef struct {
    Index units, kinds, groups;
    const Index *has;   // (kind, group): 1 if the group has that kind
    const Index *pays;  // (unit, group): 1 if it pays for the loss of that unit
} Order;

// One side's forces. A link is one hit of some kind, or a retreat.
typedef struct {
    const Numbering *forces;
    const Count *hit_points;  // (unit)
    Index links;
    const Index *after;  // (link, force)
    Index *order;        // the forces, each before all that it can become
    Index *rank;         // (force): its place in that order
    Index count;         // of the forces, once they are in order
} Graph;

// The hits of one kind that a throw scores: `h` has the chance `chances[zero + h]`.
typedef struct {
    double dropped;  // the chance of all but `least <= h < end`
    int32_t zero, least, end;
} Hits;

// What a side that chooses its losses can be left with. A menu is a set of forces, those that it
// prefers first. Each target has menus of its own, numbered from 0, which holds just itself.
typedef struct {
    Index targets, menu_count, member_count;
    Index menu_room, member_room;
    Index *first_menus;    // (target), and one more
    Index *first_members;  // (menu), and one more
    Index *members;
} Menus;

// What menus are made from.
typedef struct {
    Index targets, forces, columns, kinds;
    const Index *spans;          // (kind): one more than its most hits. The widest kinds come last.
    const bool *strikes;         // (kind, column)
    const Index *links;          // (force, column): what a hit there leaves, if the side weighs it
    const Count *flaws;          // (force): of what some hits can leave, only the least are legal
    const Index *by_preference;  // the forces
    const Index *preference;     // (force): its place among them
    uint64_t *sets;              // (kind, and two more; a bit for each place)
    Index slot_count, *slots;    // a power of two, and more than there are scores; twice as many
    bool ends_plain;             // whether the last kind strikes anything
} Choices;

// What one side's dice do to the other in one phase. Targets that show the same share a view.
//
// Aimed hits are placed together, and a score numbers a combination of them. Plain hits follow one
// at a time; if there are any, they are the last kind. If the targets choose their losses, all hits
// are aimed, and `after_aimed` gives a menu.
typedef struct {
    Index shooters, targets;  // forces with higher numbers take no part
    Index kinds, aimed_kinds, scores;
    const Index *views;  // (target), or null if there is one view
    Hits *hits;          // (view, shooter, kind)
    double *chances;
    const Index *strides;      // (aimed kind): what a hit adds to the score
    const Index *after_aimed;  // (target, score)
    const Index *after_plain;  // (force)
    const Menus *menus;        // or null
} Fire;

// The dice of a `Fire`, in lots. A lot is thrown in one view, for one kind of hit with one chance.
typedef struct {
    Index lots, views, most_hits;
    const Count *numbers;   // (lot, shooter)
    Index *labels;          // (lot, its view and its kind), in the order of the views
    const double *chances;  // (lot)
} Throws;

// The sure hits that one side takes in the closing phase.
typedef struct {
    const Index *views;   // (target)
    const Index *throws;  // (view, shooter)
    const Index *after;   // (throw, target)
} Closing;

typedef struct {
    const Graph *sides[2];
    const Closing *closing[2];  // or null, if it is never hit then
    Index cycle, opening;  // how many phases. The opening's follow the cycle's; then any others.
    Index opened[2];       // the forces that the first round can start with have lower numbers
    const Fire *const *fires;    // (phase, side that is hit), or null if no die is thrown
    const Index *after_retreat;  // (attacker), or null if a retreat ends the battle
} Layout;

// The attacker retreats if the value of pressing on is...
enum {
    NEVER,
    BELOW,  // below the limit;
    WORSE,  // below that of retreating, by more than the limit;
    ABOVE,  // or, counting one round only, above the limit.
};

// The value of ending in a state, as a sum of products, and the rule that goes by it.
typedef struct {
    Index terms, rule;
    double tie;                // choices whose values differ by less are equally good
    double limit, trim;        // tails less likely than `trim` are left out of a mean
    const double *factors[2];  // (force, term)
    const Count *levels;       // (attacker), or null. Over one round, any fall has the value 1.
} Reward;

// The steps of which Python makes the method. run.c names the function for each.
enum {
    GATHER,
    CLEAR,
    SEED,
    PUSH,
    WITHDRAW,
    REPEAT,
    EXPLORE,
    SWEEP,
    LIST,
    FILL,
    PULL,
    INDUCE,
    READ
};

// The states that a step is for.
enum {
    ALL,
    OPEN,      // those that are not over
    STAYING,   // of those, the ones that are not left
    STARTING,  // or the ones that the first round can start in
};

typedef struct {
    Index action, among;
    Index phase;
    Index source, target;  // matrices
    Index values;  // the matrix by which sides choose in a PUSH, or the first of those in a SWEEP
    Index reward;
    Index marks;        // what a CLEAR sets them all to, unless it is negative
    Index back, times;  // of a REPEAT
} Step;

// What is known of a state.
enum { OVER = 1, STOPPED = 2, LEFT = 4, PRESSED = 8, FOUGHT = 16 };

typedef struct {
    Index count, room;
    Index *entries;  // (battle, attacker, defender or marks; entry)
    double *chances;
} List;

// Where a side stands after a volley: places in the grid or, if it is yet to choose, its menus.
typedef struct {
    Index count;
    Index *places;
    double *chances;
    double stays, dropped;
    const Index *first_members, *members;  // the target's, or null
    bool in_a_row;                         // the places follow each other
} Remnants;

// Battles of one layout, the steps that solve each, and all the memory for it.
typedef struct {
    const Layout *layout;
    Index battle_count, step_count;
    const Step *steps;
    const Index *first_starts;  // (battle), and one more
    const Index *starts[2];     // (start)
    const double *start_chances;
    double prune;
    Index most_unpruned;    // states
    const bool *may_leave;  // (attacker), or null if it never retreats
    const Count *stays[2];  // (force), or null: it must leave unless the two have a bit in common
    Index reward_count;     // of those that INDUCE goes by, which come first
    const Reward *rewards;
    double least_noted;  // the least chance of a decision that is listed

    List endings, decisions;
    double *pruned;  // (battle)
    double *values;  // (start)

    // The grid is one battle's states: a row for each attacker, and a column for each defender.
    Index most_states, most_width;
    double *matrices;  // (matrix, state)
    uint8_t *marks;    // (state)
    Index size[2];
    Index *forces[2];  // (place)
    Index *places[2];  // (force)

    Index most_remnants;
    uint64_t *found[2];       // a bit for each rank
    Remnants *remnants;       // (phase, side), and one more
    Index *remnant_places;    // (as `remnants`; most_remnants + 1)
    double *remnant_chances;  // likewise
    double *sums;             // (force or menu), all 0 between volleys
    double *stopping;         // (reward)

    // For choices. A table's row is up to date if its stamp is the `visit`.
    Index most_menus;        // of one attacker
    double *best;            // (phase, menu, column): the value of the best in the menu
    Index *best_rows;        // likewise: its row, or -1 until that is needed
    int64_t *best_stamps;    // (phase, menu)
    const double **rows;     // (remnant): the values after each of the attacker's
    Index *columns;          // those that the defender can choose
    double *by_column;       // (column): the mean value of choosing it
    int64_t *column_stamps;  // (column)
    int64_t visit, weighing;
    double *drift[2];  // (force), or null: how much likelier it is left than by the order of loss

    Index battle, step, row, round;
    int64_t work, most_work;  // multiplications, roughly, since the last pause
    bool has_fired, is_faulty;
} Job;

// Why `run_job` returned. It carries on from there when it is called again.
enum { DONE, PAUSED, NEEDS_GRID, NEEDS_LISTS, FAULTY };

EXPORT Index number_rows(Numbering *known, const Count *rows, Index count, Index is_adding,
                         Index *numbers);
EXPORT void lose_in_order(const Order *order, Count *forces, Index count, const Count *hits,
                          Count *spare);
EXPORT Index strike_in_order(const Order *order, Numbering *known, Index first, Index end,
                             const Count *scores, Index score_count, Index *after, Count *scratch);
EXPORT bool sort_forces(Graph *graph, Index by_hit_points);
EXPORT bool leads_on(const Graph *graph, const Index *after, Index count, Index scores);
EXPORT int64_t measure_throws(Fire *fire, Throws *throws, Index *spans);
EXPORT void convolve_throws(Fire *fire, const Throws *throws, const Graph *shooters, double trim,
                            double *scratch);
EXPORT bool list_menus(Menus *menus, const Choices *choices, Index *after);
EXPORT Index run_job(Job *job);
