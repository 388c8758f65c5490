/* Finds a module's embedded headers by their paths. */
#include "core/kernels/source.h"

static const char *find_header(const char *path, void *module) {
    const struct cto_module *owner = module;
    char *wanted = cto_path_beside(owner->image->fileName, path);
    const char *text = NULL;
    for (const struct ctoKernelHeader *header = owner->headers; wanted && header && !text;
         header = header->next) {
        char *embedded = cto_path_beside("", header->fileName);
        text = embedded && strcmp(embedded, wanted) == 0 ? header->text : NULL;
        free(embedded);
    }
    free(wanted);
    return text;
}

struct cto_expander *cto_source_open(struct cto_module *module, const char *path,
                                     const char *text) {
    const char *slash = strrchr(path, '/');
    return cto_expander_create(slash ? slash + 1 : path, text, find_header, module);
}

ctoError_t cto_source_refuse(struct cto_function *function, struct cto_derivation derivation) {
    char reason[640];
    cto_derivation_explain(derivation, function->module->file_name, reason, sizeof reason);
    function->failure = strdup(reason);
    return ctoErrorInvalidDeviceFunction;
}
