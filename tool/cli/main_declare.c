// The program that the build runs to make the CUDA declarations. It is not installed.
#include "output/files.h"
#include "parse/declarations.h"

#include <stdio.h>

static bool write_all(GHashTable *texts, const char *handwritten, const char *destination,
                      GError **error) {
    GHashTableIter entries;
    g_hash_table_iter_init(&entries, texts);
    for (void *name, *text; g_hash_table_iter_next(&entries, &name, &text);) {
        g_autofree char *by_hand = g_build_filename(handwritten, name, NULL);
        if (!file_is_there(by_hand) &&
            !file_update(destination, name, text, PLAIN_FILE_MODE, error))
            return false;
    }
    return true;
}

int main(int count, char **arguments) {
    if (count != 5) {
        fprintf(stderr, "usage: %s RULES RUNTIME_HEADERS HANDWRITTEN DESTINATION\n", arguments[0]);
        return 2;
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(RuleTable) rules = rules_create();
    g_autoptr(GHashTable) texts = rules_load_folder(rules, arguments[1], &error)
                                      ? declarations_generate(rules, arguments[2], &error)
                                      : NULL;
    if (texts && write_all(texts, arguments[3], arguments[4], &error))
        return 0;
    fprintf(stderr, "%s\n", error->message);
    return 1;
}
