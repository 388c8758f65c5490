/* An OpenCL device in, its capabilities out. Only here are drivers told apart by their names. */
#ifndef CUTOVER_CORE_OPENCL_CAPABILITIES_H
#define CUTOVER_CORE_OPENCL_CAPABILITIES_H

#include "core/capabilities.h"

#include <CL/cl_ext.h>

/* The ways of a driver that concern only this folder. */
struct cto_driver {
    cl_device_svm_capabilities svm;
    cl_device_unified_shared_memory_capabilities_intel host_usm; /* 0 without that extension */
    bool has_small_offsets; /* kernels reach 4 GiB of an allocation, unless they are built for more
                             */
    bool has_fixed_addresses;   /* of buffers, aligned and mapped alike on the host; SVM is poor */
    bool switches_profiling;    /* for one command, by OpenCL 1.0's call */
    bool starts_kernels_sooner; /* than copy commands */
    bool keeps_no_binaries;     /* that are worth our disk cache */
    bool needs_no_flush;        /* it starts work as soon as that is queued */
    bool hides_devices;         /* it applies CUDA_VISIBLE_DEVICES itself */
    bool is_simulator;          /* runs commands on the thread that waits, and is not thread-safe */
    bool is_pocl;               /* whose cache and optimiser need care */
};

/* What is known of a platform before it is asked for its devices. */
struct cto_driver cto_opencl_driver_of(cl_platform_id platform);

/* Fills in all but what follows from the memory mode. */
struct cto_driver cto_opencl_read_capabilities(cl_device_id id, struct cto_device *device);

bool cto_opencl_has_extension(cl_device_id id, const char *name);

#endif
