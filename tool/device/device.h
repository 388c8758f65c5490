/* The device compiler: a parsed unit enters, and its kernels leave as source files, with what the
 * host side must know of them. A kernel that cannot be migrated is reported and listed with its
 * failure; it spoils no other. */
#ifndef CUTOVER_DEVICE_DEVICE_H
#define CUTOVER_DEVICE_DEVICE_H

#include "device/ir/ir.h"
#include "device/print/draft.h"

#include "parse/unit.h"

#include <clang-c/Index.h>

typedef struct DeviceResult DeviceResult;
typedef struct SourceLanguage SourceLanguage;

typedef struct {
    Target target;
    const char *source_name; /* the input's file name, for the output's opening comment */
    const char *stem;        /* the output's file name, less its extension */
    bool is_kept;            /* people will edit the kernel file, and not the CUDA */
    bool fast_math;
    bool fuses_products;      /* a * b + c may round once */
    bool flushes_subnormals;  /* of float, where that is faster */
    const GPtrArray *project; /* CompileCommand: where other files' functions are sought; or NULL */
    Unit *(*parse)(const UnitContext *, const CompileCommand *); /* reads one of those */
    const SourceLanguage *language; /* where a kernel file is read back; NULL for CUDA */
    const DeviceResult *source;     /* for C: the kernel file that it is derived from, or NULL */
} DeviceOptions;

typedef struct {
    const char *suffix; /* follows the stem: ".cl" */
    const char *text;
    const char *symbol; /* a C file's table of kernels, else NULL */
    const Draft *draft; /* of a file that people keep, else NULL */
} DeviceFile;

/* One for each __global__ function that the user's files define, and for each instantiation that
 * their code names. */
typedef struct {
    IrFunction *function;     /* has the usr, signature, parameters and printed name */
    const IrFailure *failure; /* its own or a callee's; NULL where it was printed */
    CXCursor cursor;          /* its definition, on the device side */
    bool lacks_derived_form; /* the .cl file has it, and the C that is derived from that does not */
} DeviceKernel;

/* A __device__ or __constant__ variable that the host can name. */
typedef struct {
    IrVariable *variable;
    CXCursor cursor;
} DeviceVariable;

/* The module owns everything here. */
struct DeviceResult {
    IrModule *module;
    GPtrArray *kernels;      /* DeviceKernel, in the author's order */
    GPtrArray *variables;    /* DeviceVariable */
    GPtrArray *files;        /* DeviceFile; C alone, or the .cl file and its derivative.h */
    GPtrArray *linked_units; /* Unit: the other files that were read for it */
};

#endif
