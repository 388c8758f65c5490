/* What a device is and can do. Code asks this table, never a vendor's name. The back end fills it
 * in, and it is constant once the device is open. */
#ifndef CUTOVER_CORE_CAPABILITIES_H
#define CUTOVER_CORE_CAPABILITIES_H

#include <stdbool.h>
#include <stddef.h>

enum cto_memory_mode {
    CTO_MEMORY_ADDRESS, /* buffers, named by the addresses that kernels see */
    CTO_MEMORY_SVM,     /* shared virtual memory */
    CTO_MEMORY_BUFFER,  /* buffer plus offset: a pointer works only as a kernel's own argument */
};

struct cto_device {
    /* Identity. */
    int number; /* as the program counts */
    int place;  /* among the devices of its platform */
    char name[256];
    char vendor[128];
    char driver[256]; /* the platform's and the driver's versions */
    int pci_domain, pci_bus, pci_device;
    bool is_cpu;

    /* Arithmetic. */
    bool has_fp64;
    bool has_fp16;
    bool has_int64_atomics;
    bool has_exact_divide;    /* takes -cl-fp32-correctly-rounded-divide-sqrt */
    bool flushes_only_floats; /* -cl-denorms-are-zero spares doubles, as CUDA's option does */
    int float_vector_width;

    /* Warps and instructions. */
    bool has_ptx;   /* runs inline PTX, and its binaries are PTX */
    bool has_warps; /* of 32, with all of CUDA's operations: no kernel needs a twin */
    int compute_major, compute_minor; /* 0 without has_ptx */
    char compiler_macro[24];          /* the option that defines CTO_AMD or CTO_INTEL, or nothing */

    /* Instructions that serve only after a self-test. */
    int sub_group_size;          /* 32 or 64 where sub-groups can be warps, or 0 */
    int matrix_unit;             /* as in device/matrix_unit.h */
    bool warps_have_matrix_unit; /* it takes sub-groups of that size */
    int dot_products;            /* as in device/integer.h, or 0 */
    bool has_float_atomics;
    bool float_atomics_reach_host; /* they also hold on pinned and managed memory */

    /* Blocks. */
    bool has_register_control; /* tells a kernel's registers, and takes -cl-nv-maxrregcount */
    bool tells_group_size;     /* the most that it states for a kernel is true */
    bool raises_group_limit;   /* but CTO_GROUP_LIMIT gives a build that takes more */
    int compute_units;         /* each holds whole blocks, as a multiprocessor does */
    int clock_mhz;
    size_t max_argument_bytes; /* of all the arguments of a launch */
    size_t max_group_size;
    size_t max_group_extent[3];
    size_t local_memory;        /* what the driver states, and the limit for __local arguments */
    size_t static_local_memory; /* the limit for __local arrays */
    bool has_large_arrays;      /* which may so hold what a __local argument cannot */
    size_t local_memory_excess; /* what it adds when it states a kernel's local memory */

    /* Memory. */
    enum cto_memory_mode memory_mode;
    bool maps_host_memory;   /* kernels can use pinned memory */
    bool shares_host_memory; /* kernels can use any host memory */
    bool has_host_atomics;   /* their atomics work on pinned memory */
    bool has_ecc;
    size_t global_memory;
    size_t cache_size;

    bool has_built_in_tuning; /* our kernels were measured on its kind, and beat CLBlast's there */
};

#endif
