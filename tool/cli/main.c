// The `cutover` program: picks a command, and prints what stops it.
#include "base/strings.h"
#include "cli/commands.h"

#include <stdio.h>
#include <string.h>

static const char usage[] = "usage: cutover migrate PATH... --out-root DIR [OPTION]...\n"
                            "       cutover run FILE... [OPTION]... [-- ARGUMENT...]\n"
                            "       cutover query NAME\n";

typedef struct Command {
    const char *name;
    Verb verb;
    int (*run)(const Options *options, GError **error);
} Command;

static const Command commands[] = {
    {"migrate", VERB_MIGRATE, command_migrate},
    {"run", VERB_RUN, command_run},
    {"query", VERB_QUERY, command_query},
};

static int run_command(const Command *command, const char *const *arguments) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Options) options = options_parse(command->verb, arguments, &error);
    int status = options ? command->run(options, &error) : EXIT_WRONG_USE;
    if (error)
        fprintf(stderr, "cutover: error: %s\n", error->message);
    return status;
}

static bool asks_for_help(char **arguments) {
    for (; *arguments && strcmp(*arguments, "--") != 0; arguments++)
        if (string_is_any(*arguments, "--help", "-h"))
            return true;
    return false;
}

int main(int count, char **arguments) {
    const char *name = count > 1 ? arguments[1] : "";
    if (asks_for_help(arguments + 1) || strcmp(name, "help") == 0)
        return fputs(usage, stdout) < 0;
    if (strcmp(name, "--version") == 0)
        return puts("cutover " CUTOVER_VERSION) < 0;
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        if (strcmp(name, commands[i].name) == 0)
            return run_command(&commands[i], (const char *const *)arguments + 2);
    if (count > 1)
        fprintf(stderr, "cutover: error: unknown command '%s'\n", name);
    fputs(usage, stderr);
    return EXIT_WRONG_USE;
}
