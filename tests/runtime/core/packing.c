/* Rewriting a kernel's PTX to take one block of arguments, and filling that block. */
#include "core/opencl/packing.h"
#include "require.h"

#include <string.h>

static const char ptx[] =
    ".entry few(\n\t.param .u64 few_param_0\n)\n{ ld.param.u64 %a, [few_param_0]; }\n"
    ".entry k(\n"
    "\t.param .u8 k_param_0,\n"
    "\t.param .u64      k_param_1,\n"
    "\t.param .u64 .ptr .shared .align 4 k_param_2,\n"
    "\t.param .align 4 .b8 k_param_3[12],\n"
    "\t.param .align 16 .b8 k_param_4[16],\n"
    "\t.param .f32 k_param_5,\n\t.param .s32 k_param_6\n"
    ")\n.reqntid 32\n"
    "{ [k_param_0] [k_param_1] [k_param_2] [k_param_3+8] k_param_4; "
    "ak_param_1 k_param_1x }\n"
    ".entry k2(\n"
    "\t.param .u64 .ptr .const .align 4 k2_param_0,\n"
    "\t.param .u32 k2_param_1,\n\t.param .u32 k2_param_2,\n"
    "\t.param .u32 k2_param_3,\n\t.param .u32 k2_param_4,\n"
    "\t.param .u32 k2_param_5,\n\t.param .u32 k2_param_6\n)\n{ [k2_param_1] }\n";

int main(void) {
    char *packed = cto_packing_rewrite(ptx);
    REQUIRE(strncmp(packed, ptx, (size_t)(strstr(ptx, ".entry k(") - ptx)) == 0);
    REQUIRE(strstr(packed, strstr(ptx, ".entry k2")));
    REQUIRE(strstr(packed, ".entry k(\n\t.param .align 16 .b8 k_packed[56],\n"
                           "\t.param .u64 .ptr .shared .align 4 k_param_2)\n.reqntid 32\n"
                           "{ [k_packed+0] [k_packed+8] [k_param_2] [k_packed+24] k_packed+32; "
                           "ak_param_1 k_param_1x }"));

    struct cto_packing packing;
    cto_packing_read(cto_packing_notes(packed), "k2", &packing);
    REQUIRE_EQUAL(packing.count, 0);
    cto_packing_read(cto_packing_notes(packed), "k", &packing);
    REQUIRE_EQUAL(packing.size, 56);

    const char flag = 1;
    const int three[3] = {3, 4, 5}, four[4] = {6, 7, 8, 9};
    struct cto_argument arguments[] = {
        CTO_VALUE(flag), CTO_POINTER((void *)2), CTO_LOCAL(64),      CTO_VALUE(three),
        CTO_VALUE(four), CTO_VALUE(three[0]),    CTO_VALUE(three[1])};
    int block[14];
    REQUIRE_EQUAL(cto_packing_fill(&packing, arguments, 7, (char *)block), 7);
    REQUIRE(memcmp(block, (int[]){1, 0, 2, 0, 3, 4, 5, 0, 6, 7, 8, 9, 3, 4}, sizeof block) == 0);
    arguments[3] = CTO_VALUE(four);
    REQUIRE_EQUAL(cto_packing_fill(&packing, arguments, 7, (char *)block), 3);
    free(packed);

    char added[sizeof ptx];
    strstr(strcpy(added, ptx), "k_param_6")[2] = 'x';
    packed = cto_packing_rewrite(added);
    REQUIRE(!strstr(packed, "packed"));
    free(packed);
}
