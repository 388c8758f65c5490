// `cutover-nvcc`, which stands in for nvcc in an existing build. Each source is migrated into a
// scratch folder and compiled there by the host compiler, and links get the runtime in place of
// CUDA's libraries. Like a compiler, it fails if anything was not migrated.
#include "base/error.h"
#include "base/paths.h"
#include "base/process.h"
#include "base/strings.h"
#include "cli/dependencies.h"
#include "cli/nvcc_answers.h"
#include "cli/object_notes.h"
#include "cli/session.h"
#include "output/compiler.h"
#include "output/toolkit.h"
#include "output/toolkit_headers.h"
#include "output/writer.h"
#include "project/architecture.h"

#include <string.h>

typedef struct Driver {
    Options *options;
    const Invocation *invocation;
    const char *const *arguments;
    const char *scratch;
    const char *toolkit;   // Whose nvcc this is, or NULL.
    GPtrArray *objects;    // Of strings: what is linked or archived.
    GString *dependencies; // For the file that -MF or -o names.
} Driver;

static GPtrArray *host_compiler(const Driver *driver, Language language) {
    const char *chosen = driver->invocation->host_compiler;
    if (!chosen)
        return process_compiler(language);
    GPtrArray *command = strings_create();
    const char *name = language == LANGUAGE_C ? "gcc" : "g++";
    g_ptr_array_add(command, g_file_test(chosen, G_FILE_TEST_IS_DIR)
                                 ? g_build_filename(chosen, name, NULL)
                                 : g_strdup(chosen));
    return command;
}

static bool run_tool(const Driver *driver, const GPtrArray *command, GError **error) {
    if (driver->invocation->is_verbose)
        nvcc_show_command(command);
    return process_run(command, error) == 0;
}

static bool write_dependencies(Driver *driver, const Session *session, const char *source,
                               GError **error) {
    const Invocation *invocation = driver->invocation;
    bool is_alone = invocation->phase == PHASE_DEPENDENCIES;
    g_autofree char *object = is_alone ? path_with_extension(path_name(source), ".o")
                                       : invocation_output(invocation, source, ".o");
    g_autofree char *beside = path_with_extension(object, ".d");
    const char *path = invocation->dependency_file ? invocation->dependency_file
                       : is_alone                  ? invocation->output
                                                   : beside;
    if (!path || path == beside)
        g_string_truncate(driver->dependencies, 0);
    dependencies_append(driver->dependencies, invocation, session, source, object);
    if (!path)
        return fputs(driver->dependencies->str, stdout) >= 0;
    return g_file_set_contents(path, driver->dependencies->str, -1, error);
}

// __FILE__ and debuggers name the user's folder, so builds are repeatable. A kernel file embeds
// itself by its __FILE__, which must stay true; of several maps that match, the last applies.
static void map_file_names(GPtrArray *command, const Session *session, const char *root) {
    const char *in_root = session->tree->in_root;
    g_autofree char *shown = path_for_display(in_root);
    g_ptr_array_add(command, g_strdup_printf("-ffile-prefix-map=%s=%s", root, shown));
    for (unsigned i = 0; i < session->tree->files->len; i++) {
        const OutputFile *file = session->tree->files->pdata[i];
        if (!g_str_has_suffix(file->name, ".cl"))
            continue;
        g_autofree char *path = g_build_filename(root, file->name, NULL);
        // A map has no way to quote an equals sign, and a shorter prefix does as well.
        path[strcspn(path, "=")] = '\0';
        g_ptr_array_add(command, g_strdup_printf("-ffile-prefix-map=%s=%s", path, path));
    }
}

static bool compile_unit(const Driver *driver, const Session *session, const OutputUnit *unit,
                         const char *root, const char *output, GError **error) {
    g_autoptr(GPtrArray) command = host_compiler(driver, unit->language);
    compiler_add_host_flags(command, unit, driver->invocation->host_flags);
    // Device code has left the file, so what only it used is no fault of the user's.
    if (unit->command->language == LANGUAGE_CUDA)
        strings_add(command, "-Wno-error", "-Wno-unused-parameter", "-Wno-unused-variable",
                    "-Wno-unused-function");
    // System headers are not migrated, and may include CUDA's.
    if (driver->toolkit) {
        g_ptr_array_add(command, g_strconcat("-isystem", driver->toolkit, "/include", NULL));
        g_ptr_array_add(command, g_strconcat("-include", driver->toolkit,
                                             "/include/" TOOLKIT_TAGS_HEADER, NULL));
    }
    map_file_names(command, session, root);
    compiler_add_unit(command, session->tree, unit, root);
    strings_add(command, driver->invocation->phase == PHASE_PREPROCESS ? "-E" : "-c",
                output ? "-o" : NULL, output);
    return run_tool(driver, command, error);
}

static bool join_objects(const Driver *driver, const GPtrArray *parts, const char *object,
                         GError **error) {
    g_autoptr(GPtrArray) command = host_compiler(driver, LANGUAGE_C);
    strings_add(command, "-r", "-nostdlib", "-o", object);
    strings_extend(command, parts);
    return run_tool(driver, command, error);
}

// The C target gives a second unit for the kernels, and nvcc gives one object for a source.
static bool compile_units(const Driver *driver, const Session *session, const char *root,
                          const char *object, GError **error) {
    const GPtrArray *units = session->tree->units;
    if (units->len == 1 || driver->invocation->phase == PHASE_PREPROCESS)
        return compile_unit(driver, session, units->pdata[0], root, object, error);
    g_autoptr(GPtrArray) parts = strings_create();
    for (unsigned i = 0; i < units->len; i++) {
        g_ptr_array_add(parts, g_strdup_printf("%s/.cutover/%u.o", root, i));
        if (!compile_unit(driver, session, units->pdata[i], root, parts->pdata[i], error))
            return false;
    }
    return join_objects(driver, parts, object, error);
}

static bool write_empty_object(const Driver *driver, const char *object, GError **error) {
    g_autoptr(GPtrArray) command = host_compiler(driver, LANGUAGE_C);
    strings_add(command, "-c", "-x", "c", "/dev/null", "-o", object);
    return run_tool(driver, command, error);
}

static Session *migrate_source(const Driver *driver, const char *source, GError **error) {
    Invocation *compiler = driver->options->compiler;
    g_ptr_array_set_size(compiler->inputs, 0);
    strings_add(compiler->inputs, source);
    CompileCommand *flags = compiler->command;
    const CompileCommand *given = driver->invocation->command;
    g_ptr_array_set_size(flags->flags, 0);
    strings_extend(flags->flags, given->flags);
    if (driver->invocation->debugs_device)
        strings_add(flags->flags, "-D__CUDACC_DEBUG__");
    flags->language = given->language;
    flags->language_given = given->language_given;
    flags->fast_math = given->fast_math;
    return session_open(driver->options, error);
}

// Whether all that it lacks is the definitions of device functions.
static bool waits_for_link(const Invocation *invocation, const Session *session) {
    const GPtrArray *diagnostics = diagnostics_sorted(session->whole->diagnostics);
    unsigned undefined = 0;
    for (unsigned i = 0; i < diagnostics->len; i++)
        undefined += strcmp(((Diagnostic *)diagnostics->pdata[i])->name, "device-undefined") == 0;
    return invocation->is_relocatable && invocation->phase != PHASE_LINK && undefined > 0 &&
           undefined == diagnostics_count(session->whole->diagnostics, SEVERITY_ERROR);
}

static bool compile_source(Driver *driver, const char *source, GError **error) {
    const Invocation *invocation = driver->invocation;
    g_autoptr(Session) session = migrate_source(driver, source, error);
    bool waits = session && waits_for_link(invocation, session);
    if (!session || (!waits && session_report(session) != EXIT_MIGRATED))
        return false;
    if (invocation->phase == PHASE_DEPENDENCIES)
        return write_dependencies(driver, session, source, error);
    g_autofree char *root = g_strdup_printf("%s/%u", driver->scratch, driver->objects->len);
    char *object = invocation->phase == PHASE_COMPILE ? invocation_output(invocation, source, ".o")
                   : invocation->phase == PHASE_PREPROCESS ? g_strdup(invocation->output)
                                                           : g_strconcat(root, ".o", NULL);
    g_ptr_array_add(driver->objects, object);
    bool is_noted = invocation->is_relocatable &&
                    (invocation->phase == PHASE_COMPILE || invocation->phase == PHASE_ARCHIVE);
    bool built = waits && is_noted ? write_empty_object(driver, object, error)
                                   : writer_write(session->tree, root, session->sources,
                                                  session->whole->diagnostics, error) &&
                                         compile_units(driver, session, root, object, error);
    return built &&
           (!is_noted ||
            object_note_add(object, driver->arguments, source, waits, driver->scratch, error)) &&
           (!invocation->writes_dependencies || write_dependencies(driver, session, source, error));
}

static bool compile_waiting_objects(const Driver *driver, const GPtrArray *notes, GError **error) {
    for (unsigned i = 0; i < notes->len; i++) {
        const ObjectNote *note = notes->pdata[i];
        Driver earlier = *driver;
        earlier.invocation = note->invocation;
        note->invocation->phase = PHASE_LINK;
        note->invocation->writes_dependencies = false;
        if (note->is_waiting && !compile_source(&earlier, note->source, error))
            return false;
    }
    return true;
}

static bool run_program(const Driver *driver, const char *path, GError **error) {
    const char *list = driver->invocation->run_arguments;
    g_auto(GStrv) words = g_strsplit(list ? list : "", ",", 0);
    g_autoptr(GPtrArray) command = strings_create();
    g_ptr_array_add(command, path_resolve(path, NULL));
    strings_add_all(command, (const char *const *)words);
    return run_tool(driver, command, error);
}

static bool link_program(const Driver *driver, GError **error) {
    const Invocation *invocation = driver->invocation;
    const char *program = invocation->output ? invocation->output : "a.out";
    const char *first = invocation->inputs->pdata[0];
    // -run also takes a program that is linked already.
    if (invocation->runs && string_is_any(path_extension(first), "", ".exe", ".out") &&
        g_file_test(first, G_FILE_TEST_IS_EXECUTABLE))
        return run_program(driver, first, error);
    g_autoptr(GPtrArray) command = host_compiler(driver, LANGUAGE_CXX);
    strings_add(command, "-o", program);
    strings_extend(command, driver->objects);
    strings_extend(command, invocation->host_flags);
    strings_extend(command, invocation->link_flags);
    if (driver->toolkit)
        nvcc_add_libraries(command, driver->toolkit);
    else
        compiler_add_runtime(command, &driver->options->settings, false);
    return run_tool(driver, command, error) &&
           (!invocation->runs || run_program(driver, program, error));
}

// Kernels are linked when they are migrated, so the object holds only the files that had to wait.
static bool link_device_code(const Driver *driver, const GPtrArray *notes, GError **error) {
    const char *object = driver->invocation->output ? driver->invocation->output : "a_dlink.o";
    if (driver->objects->len == 0)
        return write_empty_object(driver, object, error);
    return join_objects(driver, driver->objects, object, error) &&
           object_note_add_finished(object, notes, driver->scratch, error);
}

static bool finish(const Driver *driver, GError **error) {
    const Invocation *invocation = driver->invocation;
    g_autoptr(GPtrArray) command = NULL;
    switch (invocation->phase) {
    case PHASE_LINK: return link_program(driver, error);
    case PHASE_ARCHIVE:
        command = strings_create();
        strings_add(command, invocation->archiver ? invocation->archiver : "ar", "qcs",
                    invocation->output ? invocation->output : "a.a");
        strings_extend(command, driver->objects);
        remove(command->pdata[2]);
        return run_tool(driver, command, error);
    default: return true;
    }
}

static bool check_invocation(const Invocation *invocation, GError **error) {
    if (invocation->unknown->len > 0)
        return error_set(error, "unknown option %s", (const char *)invocation->unknown->pdata[0]);
    if (invocation->unserved)
        return error_set(error, "%s has no counterpart in Cutover", invocation->unserved);
    if (invocation->phase == PHASE_DEVICE_CODE)
        return error_set(error, "-ptx, -cubin, -fatbin and the like have nothing to write; "
                                "`cutover migrate` gives the kernels");
    if (invocation->inputs->len == 0)
        return error_set(error, "no input files");
    if (invocation->phase == PHASE_COMPILE && invocation->output && invocation->inputs->len > 1)
        return error_set(error, "-c with -o takes one source file");
    return true;
}

static bool links(const Invocation *invocation) {
    return invocation->phase == PHASE_LINK || invocation->phase == PHASE_DEVICE_LINK;
}

// Of CompileCommand: the CUDA files of the program, where this call links it.
static GPtrArray *find_peers(const Invocation *invocation, const GPtrArray *notes) {
    GPtrArray *peers = g_ptr_array_new_with_free_func((GDestroyNotify)compile_command_destroy);
    if (!links(invocation))
        return peers;
    for (unsigned i = 0; i < invocation->inputs->len; i++) {
        g_autofree char *path = path_resolve(invocation->inputs->pdata[i], NULL);
        if (invocation_compiles(invocation, path))
            g_ptr_array_add(peers, compile_command_for(invocation->command, path));
    }
    for (unsigned i = 0; i < notes->len; i++) {
        const ObjectNote *note = notes->pdata[i];
        g_ptr_array_add(peers, compile_command_for(note->invocation->command, note->source));
    }
    architecture_settle(peers, NULL);
    return peers;
}

// Builds learn nvcc's host compiler with -Xcompiler --version, and any name for a source.
static bool asks_host_compiler(const Invocation *invocation) {
    for (unsigned i = 0; i < invocation->host_flags->len; i++)
        if (string_is_any(invocation->host_flags->pdata[i], "--version", "-dumpversion",
                          "-dumpfullversion", "-dumpmachine"))
            return true;
    return false;
}

static bool ask_host_compiler(const Invocation *invocation, GError **error) {
    const Driver driver = {.invocation = invocation};
    g_autoptr(GPtrArray) command = host_compiler(&driver, LANGUAGE_CXX);
    strings_extend(command, invocation->host_flags);
    return run_tool(&driver, command, error);
}

static bool drive(const Invocation *invocation, const char *const *arguments, GError **error) {
    if (asks_host_compiler(invocation))
        return ask_host_compiler(invocation, error);
    g_autoptr(Options) options = options_from_line(g_getenv("CUTOVER_FLAGS"), error);
    g_autoptr(ScratchFolder) scratch =
        options && check_invocation(invocation, error) ? scratch_folder_create(error) : NULL;
    if (!scratch)
        return false;
    g_autoptr(GPtrArray) notes = object_notes_read(invocation);
    g_autoptr(GPtrArray) peers = find_peers(invocation, notes);
    options->peers = peers;
    g_autoptr(GPtrArray) objects = strings_create();
    g_autoptr(GString) dependencies = g_string_new(NULL);
    Driver driver = {options, invocation,  arguments, scratch, g_getenv(TOOLKIT_VARIABLE),
                     objects, dependencies};
    // These go first, so that the linker seeks what they use in the archives that follow.
    if (links(invocation) && !compile_waiting_objects(&driver, notes, error))
        return false;
    if (invocation->phase == PHASE_DEVICE_LINK)
        return link_device_code(&driver, notes, error);
    for (unsigned i = 0; i < invocation->inputs->len; i++) {
        const char *input = invocation->inputs->pdata[i];
        if (!invocation_compiles(invocation, input))
            strings_add(objects, input);
        else if (!compile_source(&driver, input, error))
            return false;
    }
    return finish(&driver, error);
}

int main(int count G_GNUC_UNUSED, char **arguments) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Invocation) invocation = invocation_create(NULL);
    invocation->host_compiler = g_strdup(g_getenv("NVCC_CCBIN"));
    g_auto(GStrv) all = invocation_with_environment((const char *const *)arguments + 1, &error);
    if (all && invocation_read(invocation, (const char *const *)all, &error) &&
        (nvcc_answer(invocation) || drive(invocation, (const char *const *)all, &error)))
        return EXIT_MIGRATED;
    if (error)
        fprintf(stderr, "cutover-nvcc: error: %s\n", error->message);
    return error ? EXIT_WRONG_USE : EXIT_NEEDS_HAND_WORK;
}
