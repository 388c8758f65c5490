/* Lets kernels with ordinary pointer parameters run where pointers are a buffer and an offset.
 *
 * A kernel `scale(__global float *x, float a)` is renamed by a macro, and called from a new one:
 *
 *     __kernel void scale(__global char *p0, ulong offset0, float p1)
 *     { scale_body((__global void *)(p0 + offset0), p1); }
 *
 * The entry takes the old name because Oclgrind gives a kernel only those __local variables whose
 * function's name starts with its own. The parameter types come from the driver. */
#include "core/opencl/context.h"

#include <stdlib.h>

enum { MAX_NAME = 1024 };

struct parameter {
    cl_kernel_arg_address_qualifier space;
    char type[MAX_NAME];
};

static struct parameter parameter_of(cl_kernel kernel, cl_uint index) {
    struct parameter parameter = {0};
    clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_ADDRESS_QUALIFIER, sizeof parameter.space,
                       &parameter.space, NULL);
    clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_TYPE_NAME, sizeof parameter.type,
                       parameter.type, NULL);
    return parameter;
}

/* The address space of a parameter that is given as a buffer, else NULL. */
static const char *buffer_space(const struct parameter *parameter) {
    return parameter->space == CL_KERNEL_ARG_ADDRESS_GLOBAL     ? "__global"
           : parameter->space == CL_KERNEL_ARG_ADDRESS_CONSTANT ? "__constant"
                                                                : NULL;
}

static void write_entry(FILE *output, cl_kernel kernel, const char *name) {
    cl_uint count = 0;
    clGetKernelInfo(kernel, CL_KERNEL_NUM_ARGS, sizeof count, &count, NULL);
    fprintf(output, "#undef %s\n__kernel void %s(%s", name, name, count ? "" : "void");
    for (cl_uint i = 0; i < count; i++) {
        struct parameter parameter = parameter_of(kernel, i);
        fputs(i ? ", " : "", output);
        if (buffer_space(&parameter))
            fprintf(output, "%s char *p%u, ulong offset%u", buffer_space(&parameter), i, i);
        else
            fprintf(output, "%s%s p%u",
                    parameter.space == CL_KERNEL_ARG_ADDRESS_LOCAL ? "__local " : "",
                    parameter.type, i);
    }
    fprintf(output, ")\n{ %s_body(", name);
    for (cl_uint i = 0; i < count; i++) {
        struct parameter parameter = parameter_of(kernel, i);
        fputs(i ? ", " : "", output);
        if (buffer_space(&parameter))
            fprintf(output, "(%s void *)(p%u + offset%u)", buffer_space(&parameter), i, i);
        else
            fprintf(output, "p%u", i);
    }
    fputs("); }\n", output);
}

static void write_program(FILE *output, const char *text, const cl_kernel *kernels, cl_uint count) {
    char name[MAX_NAME] = "";
    for (cl_uint i = 0; i < count; i++) {
        clGetKernelInfo(kernels[i], CL_KERNEL_FUNCTION_NAME, sizeof name, name, NULL);
        fprintf(output, "#define %s %s_body\n", name, name);
    }
    fprintf(output, "%s\n#line 1 \"kernel entries\"\n", text);
    for (cl_uint i = 0; i < count; i++) {
        clGetKernelInfo(kernels[i], CL_KERNEL_FUNCTION_NAME, sizeof name, name, NULL);
        write_entry(output, kernels[i], name);
    }
}

char *cto_opencl_add_entries(const char *text, cl_program program) {
    cl_uint count = 0;
    clCreateKernelsInProgram(program, 0, NULL, &count);
    cl_kernel *kernels = calloc(count + 1, sizeof(cl_kernel));
    if (!kernels ||
        (count > 0 && clCreateKernelsInProgram(program, count, kernels, NULL) != CL_SUCCESS)) {
        free(kernels);
        return NULL;
    }
    char *result = NULL;
    size_t size;
    FILE *output = open_memstream(&result, &size);
    if (output)
        write_program(output, text, kernels, count);
    if (output && fclose(output) != 0) {
        free(result);
        result = NULL;
    }
    for (cl_uint i = 0; i < count; i++)
        clReleaseKernel(kernels[i]);
    free(kernels);
    return result;
}
