/* The passes that fit a lowered module to a device with separate address spaces and no variables
 * outside kernels. Each changes the module in place. device/pipeline.c gives their order. */
#ifndef CUTOVER_DEVICE_PASSES_PASSES_H
#define CUTOVER_DEVICE_PASSES_PASSES_H

#include "device/ir/ir.h"

/* Makes an unsigned index signed where it may point backwards in shared memory. For every target.
 */
void shared_indices_wrap(IrModule *module);

/* Gives a GPU's results to casts from reals, long shifts and divisions by zero. For every target.
 */
void arithmetic_define(IrModule *module, const IntrinsicTable *intrinsics, Target target);

/* Replaces calls to accessors and to the library's thinnest wrappers by their expressions. */
void tidy_scaffolding(IrModule *module);

/* Makes value parameters of the small const references that allow it. */
void references_pass_by_value(IrModule *module);

/* Puts enumerators and local constants in the place of their values and copies. */
void constants_name(IrModule *module);

/* Makes half2 and its kin unions with one word, so that compilers keep them in one register. */
void pairs_unite(IrModule *module);

/* Puts the value of a temporary that is only read, and once, in the place where it is read. */
void temporaries_remove(IrModule *module);

/* Makes one call of a long chain of calls to one operator. */
void chains_flatten(IrModule *module);

/* Sets system_atomics on kernels. */
void system_atomics_note(IrModule *module);

/* Leaves printf with literal formats, no length modifier but h, hh and l, arguments of the types
 * that the format names, and only literals for %s. C keeps any other call as it is, and OpenCL gets
 * cto_printf. */
void formats_fit(IrModule *module, Target target);

/* Makes CONSTANT variables of the strings and tables whose addresses may come to lie in global
 * memory. */
void literals_keep_addresses(IrModule *module, Target target);

/* Makes CONSTANT variables of the tables and strings that constant memory cannot serve. */
void variables_choose_storage(IrModule *module);

/* Gathers the DEVICE and CONSTANT variables into one record, reached through hidden parameters, and
 * adds the kernel that initializes it. Returns the record, or NULL where there are no variables.
 * Tables that stay READ_ONLY hold no pointers, and are declared by no function. */
IrRecord *variables_place(IrModule *module);

/* Makes each dynamic shared array a local pointer into one hidden parameter. */
void dynamic_shared_place(IrModule *module);

/* Declares each shared variable at the top level of the kernels that reach it, and passes it and
 * each hidden parameter down to the functions that use them. */
void hoist_into_kernels(IrModule *module, Target target);

/* Gives every pointer its space, copying functions and records for each way that they are used.
 * Returns the copy of `variables`, which may be NULL, in which all pointers are global. */
IrRecord *spaces_infer(IrModule *module, IrRecord *variables);

/* Raises the alignment of the arrays that a kernel may read as a wider type. */
void alignment_widen_arrays(IrModule *module);

/* Passes each 16-byte vector through `keep_whole` as it is loaded, where a kernel then reads such
 * vectors as narrower numbers. */
void wide_loads_keep_whole(IrModule *module, const Intrinsic *keep_whole);

/* Reaches a whole vector's element through a pointer to the element, wherever its address is taken
 * or another thread could be writing its neighbour. */
void vectors_split_elements(IrModule *module);

/* Leaves `restrict` only on the parameters of kernels that never choose between global pointers. */
void restrictions_relax(IrModule *module);

/* How a target handles tagged pointers. Each takes one argument, but for `null`. */
typedef struct {
    const Intrinsic *tag;                     /* any other pointer, as a tagged one or an integer */
    const Intrinsic *tests[IR_SPACE_TAGGED];  /* whether a tagged pointer is in that space */
    const Intrinsic *untags[IR_SPACE_TAGGED]; /* a tagged pointer that is, as a plain one */
    const Intrinsic *null;                    /* for spaces where zero is an object's address */
} PointerTags;

/* Makes each access through a tagged pointer a call that dispatches on the tag. Afterwards a cast
 * changes a pointer's space only between GLOBAL and TAGGED, which have one representation. */
void tagged_dispatch(IrModule *module, const PointerTags *tags);

/* Sets is_seen_by_host on records and follows_stored_pointers on kernels. */
void boundary_mark(IrModule *module, IrRecord *variables);

/* Leaves kernels with parameters that a host can pass: numbers, records of numbers, and global
 * pointers to neither pointers nor arrays. */
void entry_adapt_parameters(IrModule *module);

/* For C: rewrites `roots` and what they call so that -Wall -Wextra has nothing to say of them. */
void warnings_avoid(IrModule *module, const GPtrArray *roots);

#endif
