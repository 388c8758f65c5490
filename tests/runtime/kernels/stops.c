/* Each kernel gets a stop, no other function does, and none is left in the PTX. */
#include "check.h"

#include "core/kernels/opencl/stops.h"

#include <stdlib.h>
#include <string.h>

#define STOP " __asm__ volatile(\"trap; //cto_stop\");"

int main(void) {
    char *text = NULL;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    CHECK(
        cto_write_with_stops(stream, "__kernel void a() {}\nint f() {}\n__kernel void b() {f();}"));
    fclose(stream);
    CHECK(strcmp(text, "__kernel void a() {" STOP "}\nint f() {}\n__kernel void b() {" STOP
                       "f();}") == 0);
    cto_remove_stops(text);
    CHECK(!strstr(text, "trap"));
    free(text);
    return check_finish();
}
