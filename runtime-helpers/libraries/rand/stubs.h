/* Embeds the migrated kernels, and ties each to a stub. Each back end compiles this once. */
#include "libraries/rand/generator.h"

#include <cutover/kernels.h>

#include "libraries/rand/migrated/cutover_rand.cl"
#include "libraries/rand/migrated/generated/cutover_rand.kernels.h"

/* The library's kernels have no say in the compute capability that a program sees. */
CTO_ARCHITECTURE(0);

#define STUB(name)                                                     \
    static void name(unsigned *states, void *output, draw_work work) { \
        CTO_RUN_KERNEL(name, states, output, work);                    \
    }                                                                  \
    CTO_KERNEL(name, (unsigned *, void *, draw_work), name);
#define SEEDING_STUB(kind) STUB(seed_##kind)
#define DRAWING_STUBS(kind, form) STUB(spread_##kind##_##form) STUB(runs_##kind##_##form)
RAND_KERNELS(SEEDING_STUB, DRAWING_STUBS)
STUB(draw_sobol)

#define NO_ROW(...)
#define SEEDING_ROW(kind) (void (*)(void)) seed_##kind,
#define DRAWING_ROW(kind, form) \
    {(void (*)(void))spread_##kind##_##form, (void (*)(void))runs_##kind##_##form},
void (*const cto_rand_seeding_stubs[KIND_COUNT])(void) = {RAND_KERNELS(SEEDING_ROW, NO_ROW)};
void (*const cto_rand_drawing_stubs[KIND_COUNT * FORM_COUNT][2])(void) = {
    RAND_KERNELS(NO_ROW, DRAWING_ROW)};
void (*const cto_rand_sobol_stub)(void) = (void (*)(void))draw_sobol;
