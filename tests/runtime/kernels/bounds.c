/* Launch bounds reach the PTX of the kernels that have them, and of no others. */
#include "check.h"

#include "core/kernels/opencl/bounds.h"

#include <stdlib.h>
#include <string.h>

#define ENTRY(name, directives) \
    "\n.entry " name "(\n\t.param .u32 " name "_param_0\n)" directives "\n{\n}"
#define NOTE(name, text) \
    ".metadata 0 {\n\t\"cl_kernel_attributes\",\n\t\"" name "\",\n\t\"" text "\"\n}\n"
#define NOTES                                                     \
    "\n.metadata_section {\n" NOTE("typed", "vec_type_hint(int)") \
        NOTE("sum_2", "work_group_size_hint(128,1,65535)")        \
            NOTE("sum", "work_group_size_hint(256,3,65535)")      \
                NOTE("own", "work_group_size_hint(64,1,1)")

int main(void) {
    char *text = cto_with_launch_bounds(ENTRY("plain", "") ENTRY("typed", "") ENTRY("sum", "")
                                            ENTRY("sum_2", "") ENTRY("own", "") NOTES);
    CHECK(strcmp(text, ENTRY("plain", "") ENTRY("typed", "")
                           ENTRY("sum", "\n.maxntid 256, 1, 1\n.minnctapersm 2")
                               ENTRY("sum_2", "\n.maxntid 128, 1, 1") ENTRY("own", "") NOTES) == 0);
    free(text);
    return check_finish();
}
