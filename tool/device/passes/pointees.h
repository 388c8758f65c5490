/* Which memory the pointers of one kernel, and of all that it calls, may lead to. The answers hold
 * at every point of the program and in every call, and err towards more. */
#ifndef CUTOVER_DEVICE_PASSES_POINTEES_H
#define CUTOVER_DEVICE_PASSES_POINTEES_H

#include "device/ir/ir.h"

/* A set of regions of memory. Private memory is in none, and two variables may share a bit. */
typedef uint64_t Regions;

/* The lowest bits stand for what the kernel's first parameters lead to, in order. */
#define REGIONS_OF_PARAMETERS UINT64_C(0x007fffff)
#define REGIONS_OF_VARIABLES UINT64_C(0x7f800000)
#define REGION_ELSEWHERE UINT64_C(0x80000000) /* any global memory */
#define REGIONS_GLOBAL UINT64_C(0xffffffff)
#define REGIONS_SHARED (~REGIONS_GLOBAL)

typedef struct Pointees Pointees;

Pointees *pointees_analyze(IrModule *module, IrFunction *kernel);
void pointees_destroy(Pointees *pointees);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Pointees, pointees_destroy)

/* Where a pointer may lead; none for a value of another type. */
Regions pointees_of(Pointees *pointees, const IrExpr *pointer);
Regions pointees_of_variable(Pointees *pointees, const IrVariable *pointer);
/* Where an lvalue may lie. */
Regions pointees_around(Pointees *pointees, const IrExpr *lvalue);
/* The runtime takes variables for device memory, so a managed one counts as any memory too. */
Regions pointees_for_runtime(const Pointees *pointees, Regions regions);

#endif
