/* A chain calls each of its kernels once, and is refused where its PTX could be wrong. */
#include "check.h"

#include "core/kernels/opencl/chain.h"

#include <stdlib.h>
#include <string.h>

static void check_text(void) {
    struct cto_outline outline;
    CHECK(cto_outline_read(&outline,
                           "__kernel void a(__global const int *restrict p, struct s x) {}"
                           "__kernel void b(void) {}"));
    const struct cto_definition *a = outline.definitions, *links[] = {a, a + 1, a};
    char *text = NULL;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    cto_write_chain(stream, links, 3);
    fclose(stream);
    CHECK(strstr(text, "cto_pitch, __global void *cto_0_0, struct s cto_0_1, "
                       "__global void *cto_2_0, struct s cto_2_1) {") != NULL);
    CHECK(strstr(text, "if (5 >> cto_link & 1) a(cto_link == 2 ? cto_2_0 : cto_0_0, "
                       "cto_link == 2 ? cto_2_1 : cto_0_1);\n"
                       "    if (2 >> cto_link & 1) b();\n"
                       "    cto_end_link(") != NULL);
    free(text);
    free(outline.definitions);
}

static bool is_sound(const char *in_function, const char *in_kernel, const char *in_chain) {
    char ptx[512];
    snprintf(ptx, sizeof ptx,
             ".func f()\n{\n%s\n}\n.entry a(\n)\n{\n%s\n}\n.entry cto_chain(\n)\n{\n"
             "mov.u32 %%r1, %%ctaid.z;\nbar.sync 0;\n%s\nbar.sync 0;\n}\n",
             in_function, in_kernel, in_chain);
    return cto_is_sound_chain(ptx);
}

int main(void) {
    check_text();
    /* A kernel's text has all the includes of its file. */
    CHECK(cto_suits_chains("#include \"device/textures.h\"\n#include \"device/warp.h\"\n"));
    CHECK(!cto_suits_chains("x = cto_texture_float(t, at);"));
    CHECK(!cto_suits_chains("x = cto_shfl_sync(mask, x, 0, 32);"));
    CHECK(is_sound("", "", "red.global.add.u32 [%rd1], 1; mov.u32 %r2, %ctaid.y;"));
    static const char *const faults[] = {
        "bar.sync 0;", "shfl.sync.idx.b32",     "bar.red.popc.u32",  "bar.arrive 1, 64;",
        "exit;",       "ld.global.nc.u32 %r2,", "mov %r2, %ctaid.z", "mov %r2, %nctaid.z"};
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
        CHECK(!is_sound(faults[i], "", ""));
        CHECK(is_sound("", faults[i], ""));
        CHECK(!is_sound("", "", faults[i]));
    }
    return check_finish();
}
