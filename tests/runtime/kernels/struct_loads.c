/* Which arguments the runtime rewrites for NVIDIA's compiler. */
#include "check.h"

#include "core/kernels/opencl/struct_loads.h"

#include <stdlib.h>
#include <string.h>

#define CALLEES                                                \
    "int f(S s) { return 0; }\nS g(S *p, S s) { return s; }\n" \
    "S h(S s) {}\nS h(S *p, S s) {}\nS h(S r, S s) {}\n"

static const struct {
    const char *given, *wanted;
} cases[] = {
    {"f(a[i]);", "f(((void)0, a[i]));"},
    {"f(*p) + f( p->s\n);", "f(((void)0, *p)) + f( ((void)0, p->s)\n);"},
    {"g(&a[1], (S){1, 2});", "g(&a[1], ((void)0, (S){1, 2}));"},
    {"max(f(g(p, p[0])), b[0]);", "max(f(((void)0, g(p, ((void)0, p[0])))), b[0]);"},
    {"h(a[0], a[1]);", "h(((void)0, a[0]), ((void)0, a[1]));"},
    {"int f(S s); f(s); /* f(*p) */ \"f(*p)\";", NULL},
    {"g(BOTH(p)); f(); f(\n#if A\n*p\n#endif\n);", NULL},
    {"f(*p", NULL},
};

int main(void) {
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char given[256], wanted[256], *text = NULL;
        snprintf(given, sizeof given, CALLEES "void k() { %s }", cases[i].given);
        snprintf(wanted, sizeof wanted, CALLEES "void k() { %s }",
                 cases[i].wanted ? cases[i].wanted : cases[i].given);
        size_t size;
        FILE *stream = open_memstream(&text, &size);
        CHECK(cto_write_with_loaded_arguments(stream, given));
        fclose(stream);
        if (strcmp(text, wanted) != 0)
            puts(text);
        CHECK(strcmp(text, wanted) == 0);
        free(text);
    }
    return check_finish();
}
