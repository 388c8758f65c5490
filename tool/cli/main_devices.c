// The program behind `cutover devices`. It is apart from the migrator because OpenCL drivers such
// as PoCL load an LLVM of their own, which cannot share a process with libclang's.
#include "core/device.h"

#include <cutover/runtime_api.h>

int main(int argument_count, char **arguments) {
    if (argument_count > 1) {
        fprintf(stderr, "cutover: error: devices takes only --check, not '%s'\n",
                arguments[argument_count - 1]);
        return 2;
    }
    cto_device_list(stdout);
    int count = 0;
    return ctoGetDeviceCount(&count) == ctoSuccess && count > 0 ? 0 : 1;
}
