/* One hash table from host address to record. A later registration hides an earlier one: a
 * template's stub is shared by the files that instantiate it, and any of their kernels will do.
 *
 * What is registered never runs. A device gets its own copy of a record at the first look-up. */
#include "core/kernels/registry.h"

#include "core/context.h"
#include "core/log.h"
#include "kernel_text/outline.h"

#include <pthread.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { BUCKET_COUNT = 1021 };

struct entry {
    struct entry *next;
    const void *address;
    bool is_function;
    union {
        struct cto_function function;
        struct cto_variable variable;
    };
    struct cto_function *function_on[CTO_MAX_DEVICES];
};

struct registered_module {
    struct cto_module module;
    struct cto_module *on[CTO_MAX_DEVICES];
};

static struct {
    pthread_once_t once;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    struct cto_module *modules;
    struct entry *buckets[BUCKET_COUNT];
} registry = {.once = PTHREAD_ONCE_INIT, .changed = PTHREAD_COND_INITIALIZER};

static void create_lock(void) {
    pthread_mutexattr_t attributes;
    pthread_mutexattr_init(&attributes);
    pthread_mutexattr_settype(&attributes, PTHREAD_MUTEX_RECURSIVE);
    pthread_mutex_init(&registry.lock, &attributes);
    pthread_mutexattr_destroy(&attributes);
}

void cto_registry_lock(void) {
    pthread_once(&registry.once, create_lock);
    pthread_mutex_lock(&registry.lock);
}

void cto_registry_unlock(void) { pthread_mutex_unlock(&registry.lock); }

void cto_registry_wait(void) { pthread_cond_wait(&registry.changed, &registry.lock); }

void cto_registry_notify(void) { pthread_cond_broadcast(&registry.changed); }

static struct entry **bucket_of(const void *address) {
    return &registry.buckets[(uintptr_t)address % BUCKET_COUNT];
}

static struct entry *find(const void *address) {
    struct entry *entry = *bucket_of(address);
    while (entry && entry->address != address)
        entry = entry->next;
    return entry;
}

/* The copy's variables follow it in one block, in the order of the list. */
static struct cto_module *copy_module(const struct cto_module *module) {
    size_t count = 0;
    for (const struct cto_variable *variable = module->variables; variable;
         variable = variable->next)
        count++;
    struct cto_module *copy = malloc(sizeof *copy + count * sizeof(struct cto_variable));
    if (!copy)
        return NULL;
    *copy = *module;
    struct cto_variable *room = (struct cto_variable *)(copy + 1);
    for (struct cto_variable **link = &copy->variables; *link; link = &(*link)->next) {
        *room = **link;
        room->module = copy;
        *link = room++;
    }
    return copy;
}

static struct cto_module *on_current_device(struct cto_module *module) {
    struct cto_module **own = &((struct registered_module *)module)->on[cto_current_device()];
    if (!*own && !(*own = copy_module(module)))
        cto_report("out of memory while loading %s", module->file_name);
    return *own;
}

struct cto_function *cto_registry_function(const void *stub) {
    struct entry *entry = find(stub);
    if (!entry || !entry->is_function)
        return NULL;
    struct cto_function **own = &entry->function_on[cto_current_device()];
    struct cto_module *module = *own ? NULL : on_current_device(entry->function.module);
    if (module && (*own = malloc(sizeof **own))) {
        **own = entry->function;
        (*own)->module = module;
    }
    return *own;
}

struct cto_variable *cto_registry_variable(const void *symbol) {
    struct entry *entry = find(symbol);
    struct cto_module *module =
        entry && !entry->is_function ? on_current_device(entry->variable.module) : NULL;
    struct cto_variable *own = module ? module->variables : NULL;
    while (own && own->name != entry->variable.name)
        own = own->next;
    return own;
}

const void **cto_registry_stubs(size_t *count) {
    const void **stubs = NULL;
    *count = 0;
    for (size_t i = 0; i < BUCKET_COUNT; i++)
        for (const struct entry *entry = registry.buckets[i]; entry; entry = entry->next)
            if (entry->is_function && find(entry->address) == entry)
                cto_append((void *)&stubs, count, (const void *)&entry->address, sizeof *stubs);
    return stubs;
}

struct cto_module *cto_registry_module(struct ctoModule *image) {
    if (image->state || !(image->state = calloc(1, sizeof(struct registered_module))))
        return image->state;
    struct cto_module *module = image->state;
    *module = (struct cto_module){
        .next = registry.modules, .image = image, .architecture = CTO_DEFAULT_ARCHITECTURE};
    const char *slash = strrchr(image->fileName, '/');
    snprintf(module->file_name, sizeof module->file_name, "%s",
             slash ? slash + 1 : image->fileName);
    return registry.modules = module;
}

struct cto_module *cto_registry_modules(void) { return registry.modules; }

/* Gives the image its module too. A NULL address makes an entry that no look-up finds. */
static struct entry *add(struct ctoModule *image, const char *name, const void *address) {
    struct entry *entry = cto_registry_module(image) ? calloc(1, sizeof *entry) : NULL;
    if (!entry) {
        cto_report("out of memory while registering %s", name);
    } else if (address) {
        entry->address = address;
        entry->next = *bucket_of(address);
        *bucket_of(address) = entry;
    }
    return entry;
}

void ctoRegisterKernel(struct ctoModule *module, const char *name, void (*stub)(void),
                       const size_t *parameterSizes, const unsigned char *parameterKinds,
                       size_t parameterCount, const char *failure) {
    cto_registry_lock();
    struct entry *entry = add(module, name, (const void *)stub);
    if (entry) {
        entry->is_function = true;
        entry->function = (struct cto_function){.module = module->state,
                                                .name = name,
                                                .parameter_sizes = parameterSizes,
                                                .parameter_kinds = parameterKinds,
                                                .parameter_count = parameterCount,
                                                .failure = failure,
                                                .failure_status = ctoErrorInvalidDeviceFunction};
    }
    cto_registry_unlock();
}

void ctoRegisterKernelHeader(struct ctoModule *module, struct ctoKernelHeader *header) {
    cto_registry_lock();
    struct cto_module *owner = cto_registry_module(module);
    if (owner) {
        header->next = owner->headers;
        owner->headers = header;
    }
    cto_registry_unlock();
}

void ctoRegisterVariable(struct ctoModule *module, const char *name, const volatile void *symbol,
                         size_t size, enum ctoVariableKind kind) {
    cto_registry_lock();
    struct entry *entry = add(module, name, kind == ctoVariableExtern ? NULL : (void *)symbol);
    if (entry) {
        struct cto_module *owner = module->state;
        entry->variable = (struct cto_variable){
            .module = owner,
            .next = owner->variables,
            .name = name,
            .symbol = (void *)symbol,
            .size = size,
            .member_size = kind == ctoVariableManagedAddress ? sizeof(void *) : size,
            .kind = kind};
        owner->variables = &entry->variable;
        owner->has_outside_variables |= kind != ctoVariableDefined;
    }
    cto_registry_unlock();
}
