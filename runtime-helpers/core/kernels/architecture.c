/* Each module has its architecture. Files without kernels count only in a program that has none. */
#include "core/kernels/architecture.h"

#include "core/kernels/registry.h"
#include "core/log.h"

/* Under the registry's lock. */
static int of_host_files;

void ctoRegisterArchitecture(struct ctoModule *module, int architecture, int nextArchitecture) {
    cto_registry_lock();
    struct cto_module *owner = module ? cto_registry_module(module) : NULL;
    if (owner) {
        owner->architecture = architecture;
        owner->next_architecture = nextArchitecture;
    } else if (architecture > of_host_files) {
        of_host_files = architecture;
    }
    cto_registry_unlock();
}

int cto_architecture(int otherwise) {
    cto_registry_lock();
    int highest = 0;
    for (const struct cto_module *module = cto_registry_modules(); module; module = module->next)
        highest = module->architecture > highest ? module->architecture : highest;
    highest = highest ? highest : of_host_files;
    cto_registry_unlock();
    return highest ? highest : otherwise;
}

ctoError_t cto_architecture_check(void) {
    cto_registry_lock();
    const int device = cto_architecture(0);
    const struct cto_module *module = cto_registry_modules();
    while (module && !(module->next_architecture && module->next_architecture <= device))
        module = module->next;
    if (module)
        cto_report("%s was migrated for sm_%d, but other kernels of the program need compute "
                   "capability %d.%d, for which its build has other code; give all files one -arch",
                   module->file_name, module->architecture / 10, device / 100, device / 10 % 10);
    cto_registry_unlock();
    return module ? ctoErrorNoKernelImageForDevice : ctoSuccess;
}
