/* The kernel sources and their headers, compiled into the library by cmake/embed.cmake. */
#ifndef CUTOVER_CORE_OPENCL_EMBEDDED_H
#define CUTOVER_CORE_OPENCL_EMBEDDED_H

struct cto_embedded_file {
    const char *path; /* under runtime-helpers/ */
    const char *text;
};

/* Ends with an entry whose path is NULL. */
extern const struct cto_embedded_file cto_embedded_files[];

#endif
