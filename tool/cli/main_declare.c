// The program that the build runs to make the CUDA declarations. It is not installed.
#include "parse/declarations.h"

#include <stdio.h>

int main(int count, char **arguments) {
    if (count != 5) {
        fprintf(stderr, "usage: %s RULES RUNTIME_HEADERS HANDWRITTEN DESTINATION\n", arguments[0]);
        return 2;
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(RuleTable) rules = rules_create();
    if (rules_load_folder(rules, arguments[1], &error) &&
        declarations_generate(rules, arguments[2], arguments[3], arguments[4], &error))
        return 0;
    fprintf(stderr, "%s\n", error->message);
    return 1;
}
