/* The change to PTX that passes images and constants as parameters, on any device. */
#include "core/kernels/opencl/extras.h"
#include "require.h"

#include <stdlib.h>
#include <string.h>

#define HEAD                                                               \
    ".entry k(\n\t.param .u64 k_param_0,\n\t.param .u64 k_param_1\n)\n{\n" \
    "\tld.param.u64 \t%rd10, [k_param_0];\n\tld.param.u64 \t%rd1, [k_param_1];\n"

static char *rewrite(const char *ptx, struct cto_extras extras) {
    char options[128] = "-w";
    cto_extras_print(options + 2, sizeof options - 2, extras);
    return cto_extras_rewrite(ptx, options);
}

static bool gives(const char *ptx, struct cto_extras extras, const char *expected) {
    char *text = rewrite(ptx, extras);
    const bool is_found = text && strstr(text, expected);
    free(text);
    return is_found;
}

int main(void) {
    const struct cto_extras constants = {0, 1, 16, 32}, images = {.images = 2};
    const char *loads = HEAD "\tld.global.nc.v2.f32 \t{%f1, %f2}, [%rd1+24];\n"
                             "\tld.global.nc.f32 \t%f3, [%rd1];\n"
                             "\tld.global.nc.f32 \t%f4, [%rd1+48];\n"
                             "\tld.global.nc.f32 \t%f5, [%rd10+16];\n"
                             "\tadd.s64 \t%rd2, %rd1, 4;\n}\n";
    REQUIRE(gives(loads, constants, "k_param_1\n,\n\t.param .align 16 .b8 cto_constant_copy[32])"));
    REQUIRE(gives(loads, constants, "ld.param.v2.f32 \t{%f1, %f2}, [cto_constant_copy+8];"));
    REQUIRE(gives(loads, constants, "ld.global.nc.f32 \t%f3, [%rd1];"));
    REQUIRE(gives(loads, constants, "ld.global.nc.f32 \t%f4, [%rd1+48];"));
    REQUIRE(gives(loads, constants, "ld.global.nc.f32 \t%f5, [%rd10+16];"));

    /* A register that goes on to hold other addresses is left alone. */
    REQUIRE(gives(HEAD "\tld.global.nc.f32 \t%f1, [%rd1+16];\n\tadd.s64 \t%rd1, %rd1, 4;\n}\n",
                  constants, "[%rd1+16]"));
    REQUIRE(gives(HEAD "\tld.global.nc.f32 \t%f1, [%rd1+16];\n"
                       "\tld.global.v2.u64 \t{%rd3, %rd1}, [%rd10];\n}\n",
                  constants, "[%rd1+16]"));

    REQUIRE(gives(".entry k(\n)\n{\n\t//cto_extra tex;\n}\n", images, "k(\n\n\t.param .u64 cto_"));
    REQUIRE(gives(HEAD "\t//cto_extra tex;\n}\n", images, "cto_sampler_1)"));
    REQUIRE(!gives(HEAD "\t//cto_extra tex;\n}\n", images, "//"));
    REQUIRE(!rewrite(".func f()\n{\n\t//cto_extra tex;\n}\n" HEAD "}\n", images));
    return 0;
}
