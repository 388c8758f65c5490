/* The one device of the process, chosen by CUTOVER_DEVICE at first use. Programs see it as device
 * 0. Its facts never change once it is open. */
#ifndef CUTOVER_CORE_DEVICE_H
#define CUTOVER_CORE_DEVICE_H

#include <cutover/runtime_api.h>
#include <stdbool.h>
#include <stdio.h>

enum cto_memory_mode {
    CTO_MEMORY_ADDRESS, /* buffers, named by the addresses that kernels see */
    CTO_MEMORY_SVM,     /* shared virtual memory */
    CTO_MEMORY_BUFFER,  /* buffer plus offset: a pointer works only as a kernel's own argument */
};

struct cto_device {
    char name[256];
    char vendor[128];
    char driver[256]; /* the platform's and the driver's versions */
    enum cto_memory_mode memory_mode;
    bool is_cpu;
    bool is_nvidia; /* NVIDIA's own driver: inline PTX and warps of 32 */
    bool has_fp64;
    bool has_fp16;
    bool has_int64_atomics;
    bool has_exact_divide;   /* takes -cl-fp32-correctly-rounded-divide-sqrt */
    bool maps_host_memory;   /* kernels can use pinned memory */
    bool shares_host_memory; /* kernels can use any host memory */
    bool has_ecc;
    int compute_major, compute_minor; /* 0 unless is_nvidia */
    int compute_units;
    int clock_mhz;
    int float_vector_width;
    int pci_domain, pci_bus, pci_device;
    size_t max_group_size;
    size_t max_group_extent[3];
    size_t local_memory;        /* what the driver states, and the limit for __local arguments */
    size_t static_local_memory; /* the limit for __local arrays, which is higher on NVIDIA */
    size_t global_memory;
    size_t cache_size;
};

/* Opens the device at the first call. If there is none, that call says what to do about it, and
 * every call fails in the same way. `device` may be NULL. */
ctoError_t cto_device_get(const struct cto_device **device);

/* As cto_device_get, for a call that names its device by number. */
ctoError_t cto_device_by_number(int number, const struct cto_device **device);

/* As ctoGetDeviceProperties, for the runtime itself, which takes no capability from it. */
ctoError_t cto_device_describe(int number, struct ctoDeviceProp *prop);

/* Prints every device of the machine, and marks the one that a program would get. */
void cto_device_list(FILE *output);

/* The calling thread's context, which owns what the thread allocates. The driver API numbers the
 * ones that it creates from 1. */
enum { CTO_PRIMARY_CONTEXT = 0 };
unsigned cto_device_context(void);
void cto_device_set_context(unsigned number);

/* How often ctoDeviceReset has run, so that device variables can get their first values again. */
unsigned cto_device_reset_count(void);

#endif
