// Takes each battle through the steps, a row at a time, so that it can pause after any.

#include "grid.h"

typedef struct {
    void (*act)(Job *job, const Step *step, Index row);
    bool is_weakest_first;
} RowAction;

static RowAction row_action(Index action) {
    switch (action) {
    case CLEAR:
        return (RowAction){clear_row, false};
    case PUSH:
        return (RowAction){push_row, true};
    case WITHDRAW:
        return (RowAction){withdraw_row, false};
    case EXPLORE:
    case SWEEP:
        return (RowAction){sweep_row, false};
    case LIST:
        return (RowAction){list_row, false};
    case FILL:
        return (RowAction){fill_row, false};
    case PULL:
        return (RowAction){pull_row, false};
    default:
        return (RowAction){induce_row, true};
    }
}

static bool is_short(const List *list, Index entries) {
    return list->room && list->room - list->count < entries;
}

static Index by_rows(Job *job, const Step *step) {
    RowAction action = row_action(step->action);
    Index height = job->size[ATTACKER], width = job->size[DEFENDER];
    for (; job->row < height; job->row++) {
        if (job->work > job->most_work)
            return PAUSED;
        if (is_short(&job->endings, width) || is_short(&job->decisions, 2 * width))
            return NEEDS_LISTS;
        action.act(job, step, action.is_weakest_first ? height - 1 - job->row : job->row);
        job->work += 4 * width;
        if (job->is_faulty)
            return FAULTY;
    }
    job->row = 0;
    return DONE;
}

// Goes `back` so many steps, until they have been done `times` times or nobody fires in them.
static void repeat(Job *job, const Step *step) {
    if (job->has_fired && ++job->round < step->times)
        job->step -= step->back + 1;
    else
        job->round = 0;
    job->has_fired = false;
}

static Index take(Job *job, const Step *step) {
    switch (step->action) {
    case GATHER:
        gather(job);
        return (int64_t)job->size[ATTACKER] * job->size[DEFENDER] > job->most_states ? NEEDS_GRID
                                                                                     : DONE;
    case SEED:
        seed(job);
        return DONE;
    case REPEAT:
        repeat(job, step);
        return DONE;
    case READ:
        read_values(job, step);
        return DONE;
    default:
        return by_rows(job, step);
    }
}

Index run_job(Job *job) {
    for (Index each = 0; each <= 2 * job->layout->cycle; each++) {
        job->remnants[each].places = job->remnant_places + each * (job->most_forces + 1);
        job->remnants[each].chances = job->remnant_chances + each * (job->most_forces + 1);
    }
    for (; job->battle < job->battle_count; job->battle++, job->step = 0)
        for (; job->step < job->step_count; job->step++) {
            Index status = take(job, &job->steps[job->step]);
            if (status != DONE)
                return status;
        }
    return DONE;
}

#ifdef _WIN32
// Windows calls this on loading a library, and there is no C runtime to provide it.
int __stdcall DllMainCRTStartup(void *library, unsigned long reason, void *reserved) {
    (void)library, (void)reason, (void)reserved;
    return 1;
}
#endif
