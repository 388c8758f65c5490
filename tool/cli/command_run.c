// `cutover run`: migrates into a scratch folder, calls the compiler directly, and runs the program.
// Standard output is the program's alone. A kernel that was not migrated fails when it is launched,
// so the rest of a program still runs.
#include "base/process.h"
#include "base/strings.h"
#include "cli/commands.h"
#include "cli/session.h"
#include "output/compiler.h"
#include "output/writer.h"

#include <signal.h>

static int build(const Session *session, const char *folder, const char *executable,
                 GError **error) {
    const GPtrArray *units = session->tree->units;
    g_autoptr(GPtrArray) objects = strings_create();
    Language link_language = LANGUAGE_C;
    for (unsigned i = 0; i < units->len; i++) {
        const OutputUnit *unit = units->pdata[i];
        g_autoptr(GPtrArray) command = process_compiler(unit->language);
        g_ptr_array_add(objects, g_strdup_printf("%s/.cutover/%u.o", folder, i));
        // Host code is mostly set-up, and builds faster at -O1.
        strings_add(command, "-O1", "-w");
        compiler_add_host_flags(command, unit, session->options->compiler->host_flags);
        compiler_add_unit(command, session->tree, unit, folder);
        strings_add(command, "-c", "-o", objects->pdata[i]);
        int status = process_run(command, error);
        if (status != 0)
            return status;
        if (unit->language == LANGUAGE_CXX)
            link_language = LANGUAGE_CXX;
    }
    g_autoptr(GPtrArray) link = process_compiler(link_language);
    strings_add(link, "-o", executable);
    strings_extend(link, objects);
    strings_extend(link, session->options->compiler->host_flags);
    strings_extend(link, session->options->compiler->link_flags);
    compiler_add_runtime(link, &session->options->settings, true);
    return process_run(link, error);
}

// An error with a place fails the build or the launch there. One without spoils the whole program.
static bool fails_where_not_migrated(const Session *session) {
    const GPtrArray *diagnostics = diagnostics_sorted(session->whole->diagnostics);
    for (unsigned i = 0; i < diagnostics->len; i++) {
        const Diagnostic *diagnostic = diagnostics->pdata[i];
        if (diagnostic->severity == SEVERITY_ERROR && !diagnostic->location.file)
            return false;
    }
    return true;
}

static void carry_on(int signal_number G_GNUC_UNUSED) {}

int command_run(const Options *options, GError **error) {
    g_autoptr(Session) session = session_open(options, error);
    g_autoptr(ScratchFolder) folder = session ? scratch_folder_create(error) : NULL;
    if (!folder ||
        !writer_write(session->tree, folder, session->sources, session->whole->diagnostics, error))
        return EXIT_WRONG_USE;
    session_report(session);
    if (!fails_where_not_migrated(session))
        return EXIT_NEEDS_HAND_WORK;
    // An interrupt reaches the compiler or the program too, and the folder is removed after it.
    signal(SIGINT, carry_on);
    g_autofree char *program = g_build_filename(folder, ".cutover", "program", NULL);
    int status = build(session, folder, options->executable ? options->executable : program, error);
    if (status != 0 || options->executable)
        return status < 0 ? EXIT_WRONG_USE : status > 0 ? EXIT_NEEDS_HAND_WORK : EXIT_MIGRATED;
    g_autoptr(GPtrArray) command = strings_create();
    strings_add(command, program);
    strings_add_all(command, options->program_arguments);
    status = process_run(command, error);
    return status < 0 ? EXIT_WRONG_USE : status;
}
