/* Lets kernels with ordinary pointer parameters run where a pointer is a buffer and an offset.
 *
 * Each kernel gets one more parameter for each pointer, and starts by adding it:
 *
 *     __kernel void scale(__global float *x, float a, ulong cto_offset_0) { x += ...; ...
 *
 * The text only gains two macro calls, by the kernel's name as it is written, so this also works
 * where a macro makes the kernel. The macros are defined from what the driver says of the
 * parameters. A wrapper would be simpler, but OpenCL leaves undefined what a called kernel's
 * __local variables are, and PoCL shares them between work-groups. */
#include "core/opencl/context.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_NAME = 1024 };

/* The address space of a parameter that is given as a buffer, else NULL. */
static const char *buffer_space(cl_kernel kernel, cl_uint index) {
    cl_kernel_arg_address_qualifier space = 0;
    clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_ADDRESS_QUALIFIER, sizeof space, &space, NULL);
    return space == CL_KERNEL_ARG_ADDRESS_GLOBAL     ? "__global"
           : space == CL_KERNEL_ARG_ADDRESS_CONSTANT ? "__constant"
                                                     : NULL;
}

static void define_macros(FILE *output, cl_kernel kernel) {
    char name[MAX_NAME] = "", parameter[MAX_NAME] = "";
    cl_uint count = 0;
    clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, sizeof name, name, NULL);
    clGetKernelInfo(kernel, CL_KERNEL_NUM_ARGS, sizeof count, &count, NULL);
    fprintf(output, "#define CTO_OFFSETS_%s", name);
    for (cl_uint i = 0; i < count; i++)
        if (buffer_space(kernel, i))
            fprintf(output, " , ulong cto_offset_%u", i);
    /* The cast reaches a parameter that is itself const. */
    fprintf(output, "\n#define CTO_ADD_OFFSETS_%s", name);
    for (cl_uint i = 0; i < count; i++) {
        clGetKernelArgInfo(kernel, i, CL_KERNEL_ARG_NAME, sizeof parameter, parameter, NULL);
        if (buffer_space(kernel, i) && parameter[0])
            fprintf(output, " *(%s char **)&%s += cto_offset_%u;", buffer_space(kernel, i),
                    parameter, i);
    }
    fputc('\n', output);
}

/* A word, a comment, a literal or one other character. */
struct token {
    const char *start, *end;
};

static bool is_word_character(char character) {
    return isalnum((unsigned char)character) || character == '_';
}

static struct token token_at(const char *start) {
    const char *end = start + (*start != '\0');
    if (is_word_character(*start)) {
        while (is_word_character(*end))
            end++;
    } else if (strncmp(start, "//", 2) == 0) {
        end += strcspn(end, "\n");
    } else if (strncmp(start, "/*", 2) == 0 && strstr(start + 2, "*/")) {
        end = strstr(start + 2, "*/") + 2;
    } else if (*start == '"' || *start == '\'') {
        while (*end && *end != *start && *end != '\n')
            end += 1 + (*end == '\\' && end[1]);
        end += *end == *start;
    }
    return (struct token){start, end};
}

static bool is_word(struct token token, const char *word) {
    return (size_t)(token.end - token.start) == strlen(word) &&
           memcmp(token.start, word, strlen(word)) == 0;
}

static bool follows(const char *text, struct token token, const char *before) {
    size_t length = strlen(before);
    return (size_t)(token.start - text) >= length &&
           memcmp(token.start - length, before, length) == 0;
}

/* What follows the keyword of a kernel. The parameters are the last group that is no attribute. */
struct heading {
    struct token name;
    const char *parameters_end; /* the closing parenthesis; NULL if there is none */
    const char *end;            /* the opening brace, or the semicolon of a prototype */
};

static struct heading read_heading(const char *text) {
    struct heading heading = {0};
    struct token token = token_at(text), word = token;
    for (int depth = 0; *token.start && !strchr("{;", *token.start); token = token_at(token.end)) {
        depth += (*token.start == '(') - (*token.start == ')');
        if (depth == 0 && is_word_character(*token.start))
            word = token;
        if (depth == 0 && *token.start == ')' && !is_word(word, "__attribute__"))
            heading = (struct heading){word, token.start, NULL};
    }
    heading.end = token.start;
    return heading;
}

/* Copies the text up to `place`, and there calls the macro for this kernel. */
static void insert(FILE *output, const char **copied, const char *place, const char *macro,
                   struct token name) {
    fwrite(*copied, 1, (size_t)(place - *copied), output);
    fprintf(output, " CTO_FOR_KERNEL(%s, %.*s) ", macro, (int)(name.end - name.start), name.start);
    *copied = place;
}

static void write_text(FILE *output, const char *text) {
    const char *copied = text;
    fputs("#define CTO_FOR_KERNEL(macro, kernel_name) macro##_##kernel_name\n", output);
    for (struct token token = token_at(text); *token.start; token = token_at(token.end)) {
        if (!is_word(token, "__kernel") && !is_word(token, "kernel"))
            continue;
        if (follows(text, token, "#define ")) { /* device/launch.h redefines the keyword */
            token.end += strcspn(token.end, "\n");
            continue;
        }
        struct heading heading = read_heading(token.end);
        if (!heading.parameters_end)
            continue;
        insert(output, &copied, heading.parameters_end, "CTO_OFFSETS", heading.name);
        if (*heading.end == '{')
            insert(output, &copied, heading.end + 1, "CTO_ADD_OFFSETS", heading.name);
        token.end = heading.end;
    }
    fputs(copied, output);
}

char *cto_opencl_add_offsets(const char *text, cl_program program) {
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
    for (cl_uint i = 0; i < count; i++) {
        if (output)
            define_macros(output, kernels[i]);
        clReleaseKernel(kernels[i]);
    }
    free(kernels);
    if (output)
        write_text(output, text);
    if (output && fclose(output) == 0)
        return result;
    free(result);
    return NULL;
}
