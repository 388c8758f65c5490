/* The kernels and device variables of migrated programs, found by their host addresses. Each file
 * registers its own before main; nothing touches the device until one is used.
 *
 * Each device has its own records, with its builds and its variables.
 * Records are never freed. One recursive lock guards all that changes in them. */
#ifndef CUTOVER_CORE_KERNELS_REGISTRY_H
#define CUTOVER_CORE_KERNELS_REGISTRY_H

#include "device/census.h"

#include <cutover/kernels.h>
#include <stdbool.h>

enum { CTO_DEFAULT_ARCHITECTURE = 800 };

struct cto_module {
    struct cto_module *next;
    const struct ctoModule *image;
    char file_name[128];                 /* outlives the image, which dlclose may take away */
    int architecture, next_architecture; /* see CTO_ARCHITECTURE_BELOW */
    const struct ctoKernelHeader *headers;
    struct cto_variable *variables;
    bool has_outside_variables; /* managed or extern ones */
    bool has_managed_variables; /* its own or another module's; known once it is initialized */
    bool has_managed_copies;    /* likewise */
    bool is_laid_out;
    size_t block_size;
    char *block;         /* device memory that holds the variables */
    char *mirror;        /* see mirror.h; or NULL */
    bool is_initialized; /* as of `reset_count` */
    unsigned reset_count;
    void *backend;
};

struct cto_variable {
    struct cto_module *module;
    struct cto_variable *next;
    const char *name;
    void *symbol;
    size_t size;
    size_t member_size, offset;         /* in the module's block */
    char *storage;                      /* where kernels find it, once the module is laid out */
    const struct cto_variable *managed; /* itself or its definition, if that is managed */
    enum ctoVariableKind kind;
    bool is_unmirrored; /* see mirror.h */
    int read_backs;
};

struct cto_function {
    struct cto_module *module;
    const char *name;
    const size_t *parameter_sizes;
    const unsigned char *parameter_kinds; /* of enum ctoTypeKind */
    size_t parameter_count;
    const char *failure; /* why it cannot run, or NULL */
    ctoError_t failure_status;
    bool is_prepared, is_being_prepared;
    bool syncs_grid; /* it takes the record of a cooperative launch */
    struct cto_polls polls;
    struct ctoFuncAttributes attributes;
    int promised_shared_bytes; /* its limit of dynamic shared memory, if set before it was prepared
                                */
    void *backend;
};

void cto_registry_lock(void);
void cto_registry_unlock(void);

/* The first lets go of the lock, which the caller holds once, until a thread calls the second. */
void cto_registry_wait(void);
void cto_registry_notify(void);

/* The modules as they are registered, for no device. These need the lock. The first makes the
 * image's module at its first call, or returns NULL. */
struct cto_module *cto_registry_module(struct ctoModule *image);
struct cto_module *cto_registry_modules(void);

/* The current device's. These need the lock, and return NULL for an unknown address. */
struct cto_function *cto_registry_function(const void *stub);
struct cto_variable *cto_registry_variable(const void *symbol);

/* Every kernel's stub. It needs the lock, and the caller frees the result. */
const void **cto_registry_stubs(size_t *count);

#endif
