/* What the expander keeps of a kernel file, and what it says of a wrong one. */
#include "check.h"

#include "kernel_text/expander.h"

#include <stdlib.h>
#include <string.h>

#define KERNEL(body) "__kernel void k(__global int *p) { " body " }\n"
#define TEMPLATE(body) "CTO_TEMPLATE(t, N)\n__kernel void t() {\n" body "\n}\nCTO_END_TEMPLATE\n"

static const struct {
    const char *text, *present, *absent;
} cases[] = {
    {"__constant int used[] = {1}, *other = 0;\n__constant int idle[] = {2};\n" KERNEL(
         "*p = *used;"),
     "#line 1 \"a.cl\"\n__constant int used", "idle"},
    {"enum { A, B = 2 };\nenum { idle };\n" KERNEL("*p = B;"), "B = 2", "idle"},
    {"typedef struct { int y; } S;\nCTO_ASSERT_SIZE(S, 4, 4);\ntypedef int x;\n" KERNEL(
         "((S *)p)->x = 1;"),
     "CTO_ASSERT_SIZE", "typedef int"},
    {"struct __attribute__((packed)) P { enum { INNER } e; };\n" KERNEL("*p = INNER;"), "struct",
     "-"},
    {"int f(int);\nint g() { return 1; }\n" KERNEL("int g = f(1);") "int f(int x) { return 7; }",
     "return 7", "return 1"},
    {"static int (*rows(int *x))[2] { return 0; }\n" KERNEL("rows(p);"), "return 0", "-"},
    {"#ifdef X\nint f() { return 1; }\n#else\nint f() { return 2; }\n#endif\n" KERNEL("f();"),
     "#else", "-"},
    {"#define OP(name) int name() { return 1; }\nOP(one)\nint idle() {}\n" KERNEL("one();"),
     "OP(one)", "-"},
    {"int op_add() {}\nint idle() {}\n#define CALL(x) op_##x()\n" KERNEL("CALL(add);"), "op_add",
     "idle"},
    {"int f() { return 3; }\n#define APPLY(g) g()\n" KERNEL("APPLY(f);"), "return 3", "-"},
    {"\xEF\xBB\xBF#define CTO_FAST_MATH\r\n#define IDLE \\\r\n 1\r\n" KERNEL(""), "FAST", "IDLE"},
    {TEMPLATE("#if N % 2 == 1 && !(N < 3)\nodd\n#else\neven\n#endif") "CTO_INSTANCE(k, t, 5u)",
     "\n\nodd\n", "even"},
    {TEMPLATE("#ifdef X\ns.N = N;\n#endif") "CTO_INSTANCE(k, t, (1,\n2))", "X\ns.N = (1, 2);", "-"},
    {TEMPLATE("f_##N(a, CTO_IF(N > 9, b), CTO_IF(N, N));") "CTO_INSTANCE(k, t, 8u)", "f_8(a,  8u);",
     "CTO"},
    {"#define WIDE(f) f\n" KERNEL("WIDE(1);") "int f() { return 1; }", "WIDE", "return"},
    {TEMPLATE("") "CTO_INSTANCE(k, t, 1)\nCTO_INSTANCE(wrong, t)", "void k()", "wrong"},

    {TEMPLATE("") "CTO_INSTANCE(k, t)", "a.cl:6: the template t takes 1 arguments", "void"},
    {"CTO_INSTANCE(k, t, 1)", "a.cl:1: no template is named 't'", "void"},
    {"\nCTO_TEMPLATE(t)\n" KERNEL(""), "a.cl:2: this template lacks", "void"},
    {TEMPLATE("#if N == SIZE\n#endif") "CTO_INSTANCE(k, t, 1)",
     "a.cl:3: this condition takes a name", "void"},
    {TEMPLATE("#if X\n#elif N == int\n#endif") "CTO_INSTANCE(k, t, float)", "a.cl:4: only", "void"},
    {TEMPLATE("#if N") "CTO_INSTANCE(k, t, 1)", "lacks its #endif, for k", "void"},
    {"#if X\nCTO_INSTANCE(k, t)\n#endif\n", "a.cl:2: CTO_INSTANCE(...) must stand by itself",
     "void"},
    {"#include \"lost.clh\"\n" KERNEL(""), "a.cl:1: lost.clh was not found", "void"},
};

static bool leads_to(const char *neighbour, const char *name, const char *expected) {
    char *path = cto_path_beside(neighbour, name);
    const bool is_right = strcmp(path, expected) == 0;
    free(path);
    return is_right;
}

int main(void) {
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        struct cto_expander *expander = cto_expander_create("a.cl", cases[i].text, NULL, NULL);
        char *text = cto_expand(expander, (const char *[]){"k", NULL});
        const char *result = text ? text : cto_expander_error(expander);
        const bool is_right = strstr(result, cases[i].present) && !strstr(result, cases[i].absent);
        if (!is_right)
            fprintf(stderr, "case %zu gave:\n%s\n", i, result);
        CHECK(is_right);
        free(text);
        cto_expander_destroy(expander);
    }
    CHECK(leads_to("/a/b/c.cl", "../d/./e.clh", "/a/d/e.clh"));
    CHECK(leads_to("../c.cl", "../../x/../e.clh", "../../../e.clh"));
    return check_finish();
}
