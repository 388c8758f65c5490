/* Device variables, and the symbol API that names them by their host twins. */
#include "core/kernels/variables.h"

#include "core/copy.h"
#include "core/device.h"
#include "core/error.h"
#include "core/kernels/backend.h"
#include "core/kernels/mirror.h"
#include "core/memory.h"
#include "core/stream.h"

#include <stdint.h>

static char *member_of(const struct cto_variable *variable) {
    return variable->module->block + variable->offset;
}

/* The managed variable that kernels see a copy of through `variable`, or NULL. */
static const struct cto_variable *copied_through(const struct cto_variable *variable) {
    const struct cto_variable *managed = variable->managed;
    return managed && managed->storage != managed->symbol ? managed : NULL;
}

static ctoError_t place(struct cto_variable *variable, const struct cto_device *device) {
    if (variable->kind == ctoVariableManagedAddress)
        variable->managed = variable;
    if (variable->kind != ctoVariableManagedAddress)
        variable->storage = member_of(variable);
    else if (device->is_cpu && device->maps_host_memory)
        variable->storage = variable->symbol;
    else
        return cto_memory_allocate(CTO_MEMORY_DEVICE, variable->size, (void **)&variable->storage);
    return ctoSuccess;
}

static ctoError_t lay_out(struct cto_module *module) {
    const struct cto_device *device;
    CTO_TRY(cto_device_get(&device));
    CTO_TRY(cto_backend_lay_out(module));
    CTO_TRY(cto_memory_allocate(CTO_MEMORY_DEVICE, module->block_size, (void **)&module->block));
    for (struct cto_variable *variable = module->variables; variable; variable = variable->next)
        CTO_TRY(place(variable, device));
    module->is_laid_out = true;
    return ctoSuccess;
}

static ctoError_t link_address(struct cto_variable *variable) {
    struct cto_variable *definition =
        variable->kind == ctoVariableExtern ? cto_registry_variable(variable->symbol) : variable;
    if (!definition) {
        cto_report("%s: no migrated file defines the device variable %s",
                   variable->module->image->fileName, variable->name);
        return ctoErrorInvalidSymbol;
    }
    CTO_TRY(cto_variables_prepare(definition->module));
    variable->managed = definition->managed;
    definition->is_unmirrored = true;
    return cto_copy(CTO_SETUP_STREAM, member_of(variable), &definition->storage, sizeof(void *));
}

static ctoError_t initialize(struct cto_module *module) {
    CTO_TRY(cto_fill(CTO_SETUP_STREAM, module->block, 0, module->block_size));
    for (struct cto_variable *variable = module->variables; variable; variable = variable->next) {
        if (variable->kind == ctoVariableExtern || variable->kind == ctoVariableManagedAddress)
            CTO_TRY(link_address(variable));
        module->has_managed_variables |= variable->managed != NULL;
        module->has_managed_copies |= copied_through(variable) != NULL;
    }
    CTO_TRY(cto_backend_initialize(module));
    CTO_TRY(cto_mirror_start(module));
    return cto_stream_synchronize(CTO_SETUP_STREAM);
}

ctoError_t cto_variables_prepare(struct cto_module *module) {
    if (module->is_initialized && module->reset_count == cto_device_reset_count())
        return ctoSuccess;
    if (!module->is_laid_out)
        CTO_TRY(lay_out(module));
    /* Set first, since modules may name each other's variables. */
    module->is_initialized = true;
    module->reset_count = cto_device_reset_count();
    ctoError_t status = initialize(module);
    module->is_initialized = status == ctoSuccess;
    return status;
}

ctoError_t cto_variables_send_managed(struct cto_module *module, ctoStream_t stream) {
    for (struct cto_variable *variable = module->variables; variable; variable = variable->next) {
        const struct cto_variable *copied = copied_through(variable);
        if (copied)
            CTO_TRY(cto_copy(stream, copied->storage, copied->symbol, copied->size));
    }
    return ctoSuccess;
}

ctoError_t cto_variables_fetch_managed(struct cto_module *module, ctoStream_t stream) {
    for (struct cto_variable *variable = module->variables; variable; variable = variable->next) {
        const struct cto_variable *copied = copied_through(variable);
        if (copied)
            CTO_TRY(cto_copy(stream, copied->symbol, copied->storage, copied->size));
    }
    return ctoSuccess;
}

const void *cto_variables_translate(const struct cto_module *module, const void *pointer) {
    for (struct cto_variable *variable = module->variables; variable; variable = variable->next) {
        const struct cto_variable *copied = copied_through(variable);
        const uintptr_t offset = (uintptr_t)pointer - (uintptr_t)variable->symbol;
        if (copied && offset < copied->size)
            return copied->storage + offset;
    }
    return pointer;
}

/* With `is_handed_out`, the program gets its address. */
static ctoError_t find_symbol(const void *symbol, bool is_handed_out, struct cto_variable **found) {
    cto_registry_lock();
    struct cto_variable *variable = *found = cto_registry_variable(symbol);
    ctoError_t status = variable ? cto_variables_prepare(variable->module) : ctoErrorInvalidSymbol;
    if (variable)
        variable->is_unmirrored |= is_handed_out;
    else
        cto_report("the symbol at %p is not a migrated device variable", symbol);
    cto_registry_unlock();
    return status;
}

static char *address_of(const struct cto_variable *variable) {
    return variable->managed ? variable->symbol : variable->storage;
}

ctoError_t ctoGetSymbolAddress(void **devPtr, const void *symbol) {
    struct cto_variable *variable;
    const ctoError_t status = devPtr ? find_symbol(symbol, true, &variable) : ctoErrorInvalidValue;
    if (status == ctoSuccess)
        *devPtr = address_of(variable);
    return cto_error_record(status);
}

ctoError_t ctoGetSymbolSize(size_t *size, const void *symbol) {
    struct cto_variable *variable;
    const ctoError_t status = size ? find_symbol(symbol, false, &variable) : ctoErrorInvalidValue;
    if (status == ctoSuccess)
        *size = variable->size;
    return cto_error_record(status);
}

struct symbol_copy {
    const void *symbol;
    void *other;
    size_t count, offset;
    enum ctoMemcpyKind kind, direction;
    bool is_async;
    ctoStream_t stream;
};

static ctoError_t copy_symbol(struct symbol_copy copy) {
    if (copy.count == 0)
        return ctoSuccess;
    struct cto_variable *variable;
    CTO_TRY(find_symbol(copy.symbol, false, &variable));
    char *address = address_of(variable);
    const size_t size = variable->size;
    if (copy.offset > size || copy.count > size - copy.offset)
        return cto_error_explain(ctoErrorInvalidValue,
                                 "%zu bytes at offset %zu overrun a variable of %zu", copy.count,
                                 copy.offset, size);
    if (copy.kind != copy.direction && copy.kind != ctoMemcpyDeviceToDevice &&
        copy.kind != ctoMemcpyDefault)
        return ctoErrorInvalidMemcpyDirection;

    bool to_symbol = copy.direction == ctoMemcpyHostToDevice;
    void *target = to_symbol ? address + copy.offset : copy.other;
    void *source = to_symbol ? copy.other : address + copy.offset;
    CTO_TRY(copy.is_async
                ? ctoMemcpyAsync(target, source, copy.count, ctoMemcpyDefault, copy.stream)
                : ctoMemcpy(target, source, copy.count, ctoMemcpyDefault));
    const struct cto_symbol_write write = {copy.offset, copy.count, source, copy.is_async,
                                           copy.stream};
    return to_symbol ? cto_mirror_follow(variable, write) : ctoSuccess;
}

ctoError_t ctoMemcpyToSymbol(const void *symbol, const void *src, size_t count, size_t offset,
                             enum ctoMemcpyKind kind) {
    return cto_error_record(copy_symbol((struct symbol_copy){
        symbol, (void *)src, count, offset, kind, ctoMemcpyHostToDevice, false, NULL}));
}

ctoError_t ctoMemcpyFromSymbol(void *dst, const void *symbol, size_t count, size_t offset,
                               enum ctoMemcpyKind kind) {
    return cto_error_record(copy_symbol((struct symbol_copy){symbol, dst, count, offset, kind,
                                                             ctoMemcpyDeviceToHost, false, NULL}));
}

ctoError_t ctoMemcpyToSymbolAsync(const void *symbol, const void *src, size_t count, size_t offset,
                                  enum ctoMemcpyKind kind, ctoStream_t stream) {
    return cto_error_record(copy_symbol((struct symbol_copy){
        symbol, (void *)src, count, offset, kind, ctoMemcpyHostToDevice, true, stream}));
}

ctoError_t ctoMemcpyFromSymbolAsync(void *dst, const void *symbol, size_t count, size_t offset,
                                    enum ctoMemcpyKind kind, ctoStream_t stream) {
    return cto_error_record(copy_symbol((struct symbol_copy){symbol, dst, count, offset, kind,
                                                             ctoMemcpyDeviceToHost, true, stream}));
}
