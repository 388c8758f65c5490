// Decides by digests what is stale, and reads each such file back in a process of its own.
#include "derived/refresh.h"

#include "base/error.h"
#include "base/paths.h"
#include "base/watchdog.h"
#include "derived/checks.h"
#include "derived/forms.h"
#include "device/derivative.h"
#include "device/read/read.h"
#include "output/files.h"
#include "output/stamp.h"
#include "output/writer.h"
#include "project/names.h"

#include <errno.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

// One of a kernel file's derived files, as the disk has it.
typedef struct Derived {
    char *path;
    char *text; // NULL if there is none.
} Derived;

typedef struct Task {
    KernelSource *source;
    Derived tie, forms[TARGET_COUNT];
    Target usual_target;
    char *table;
    bool is_wanted[TARGET_COUNT];
    pid_t process;
} Task;

static void task_destroy(Task *task) {
    g_clear_pointer(&task->source, kernel_source_close);
    const Derived *files[] = {&task->tie, &task->forms[TARGET_OPENCL], &task->forms[TARGET_C]};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        g_free(files[i]->path);
        g_free(files[i]->text);
    }
    g_free(task->table);
    g_free(task);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Task, task_destroy)

static RefreshResult failed(const GError *error) {
    if (error)
        fprintf(stderr, "cutover: error: %s\n", error->message);
    return REFRESH_FAILED;
}

static void load(Derived *derived, const char *kernel_file, const char *suffix) {
    derived->path = names_generated_file(kernel_file, suffix);
    g_file_get_contents(derived->path, &derived->text, NULL, NULL);
}

static bool check_unedited(const Derived *derived, const char *kernel_file, GError **error) {
    g_autoptr(GBytes) text =
        derived->text ? g_bytes_new_static(derived->text, strlen(derived->text)) : NULL;
    g_autofree char *shown = path_for_display(derived->path);
    return !text || stamp_is_intact(text) ||
           error_set(error,
                     "%s is generated, and was edited by hand; make the change in %s, and delete "
                     "this file",
                     shown, path_name(kernel_file));
}

static Task *task_open(const char *path, const RefreshRequest *request, GError **error) {
    g_autoptr(Task) task = g_new0(Task, 1);
    if (!checks_replace_missing(path, error) ||
        !(task->source = kernel_source_open(path, NULL, error)))
        return NULL;
    g_autofree char *stand_in = path_with_extension(path, derivative_suffix(TARGET_C));
    task->usual_target = file_is_there(stand_in) ? TARGET_C : TARGET_OPENCL;
    load(&task->tie, path, NAMES_TIE_SUFFIX);
    if (!check_unedited(&task->tie, path, error))
        return NULL;
    for (Target target = 0; target < TARGET_COUNT; target++) {
        load(&task->forms[target], path, derivative_suffix(target));
        task->is_wanted[target] = request->target
                                      ? target == *request->target
                                      : target == task->usual_target || task->forms[target].text;
        if (task->is_wanted[target] && !check_unedited(&task->forms[target], path, error))
            return NULL;
    }
    task->table = forms_find_table(task->tie.text ? task->tie.text : task->forms[TARGET_C].text);
    task->table = task->table ? task->table : forms_new_table(task->source);
    return g_steal_pointer(&task);
}

static bool is_stale(const Task *task, Target target) {
    const char *text = task->forms[target].text;
    g_autofree char *table = target == TARGET_C ? forms_find_table(text) : g_strdup(task->table);
    return task->is_wanted[target] &&
           (!text || !forms_are_current(task->source, text) || g_strcmp0(table, task->table) != 0);
}

// Takes `text`. A file that has only other line endings stays.
static bool store(Derived *derived, char *text, GError **error) {
    g_autoptr(GString) present = g_string_new(derived->text);
    g_string_replace(present, "\r", "", 0);
    g_free(derived->text);
    derived->text = text;
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
    return g_str_equal(present->str, text) ||
           file_replace(derived->path, bytes, PLAIN_FILE_MODE, error);
}

static bool derive(Task *task, Target target, GError **error) {
    g_autofree char *plain = kernel_source_expand(task->source, NULL, error);
    g_autoptr(RuleTable) rules = rules_create();
    g_autofree char *folder = path_installed("share/cutover/rules");
    if (!plain || !rules_load_folder(rules, folder, error))
        return false;
    g_autoptr(Sources) sources = sources_create();
    g_autoptr(Diagnostics) diagnostics = diagnostics_create();
    g_autofree char *derivative = read_kernel_file(
        &(ReadRequest){task->source->path, plain, target, rules, sources, diagnostics}, error);
    diagnostics_print(diagnostics, stderr);
    char *text =
        derivative ? forms_finish(task->source, derivative, target, task->table, error) : NULL;
    return text && store(&task->forms[target], text, error);
}

// On an OpenCL device, a kernel may run as it is written though it could not be read.
static bool report_refusals(const Task *task, Target target) {
    const char *text = task->forms[target].text;
    bool has_refusals = false;
    if (!strstr(text, " refused: "))
        return false;
    for (const char *const *name = cto_expander_kernels(task->source->expander); *name; name++) {
        g_autofree char *reached = kernel_source_expand(task->source, *name, NULL);
        const struct cto_derivation derivation =
            cto_derivation_find(text, *name, reached ? reached : "");
        if (derivation.state != CTO_DERIVED_REFUSED ||
            (target == TARGET_OPENCL && !cto_needs_derived_form(reached, derivation, true)))
            continue;
        fprintf(stderr, "%.*s; kernel '%s' has no %s, and launching it %s\n",
                (int)(derivation.reason.end - derivation.reason.begin), derivation.reason.begin,
                *name, target == TARGET_C ? "form in C" : "twin",
                target == TARGET_C ? "fails" : "fails on devices without warps");
        has_refusals = true;
    }
    return has_refusals;
}

// The checks are a part of the text that the rest is derived from.
static bool update_checks(Task *task, GError **error) {
    bool has_changed = false;
    if ((is_stale(task, TARGET_OPENCL) || is_stale(task, TARGET_C)) &&
        !checks_refresh(task->source, &has_changed, error))
        return false;
    if (has_changed) {
        g_autoptr(KernelSource) outdated = task->source;
        task->source = kernel_source_open(outdated->path, NULL, error);
    }
    return task->source;
}

static RefreshResult run(Task *task, bool reports_old_refusals) {
    g_autoptr(GError) error = NULL;
    if (!update_checks(task, &error))
        return failed(error);
    RefreshResult result = REFRESH_DONE;
    for (Target target = 0; target < TARGET_COUNT; target++) {
        const bool was_stale = is_stale(task, target);
        if (was_stale && !derive(task, target, &error))
            return failed(error);
        if (task->is_wanted[target] && (was_stale || reports_old_refusals) &&
            report_refusals(task, target))
            result = REFRESH_REFUSED;
    }
    return store(&task->tie, forms_tie(task->source, task->table, task->usual_target), &error)
               ? result
               : failed(error);
}

static RefreshResult finish_one(GPtrArray *running) {
    int status;
    const pid_t process = wait(&status);
    for (unsigned i = 0; i < running->len; i++) {
        const Task *task = running->pdata[i];
        if (task->process != process)
            continue;
        const bool has_result = WIFEXITED(status) && WEXITSTATUS(status) <= REFRESH_FAILED;
        g_autofree char *cause = has_result ? NULL : watchdog_explain(status);
        if (cause)
            fprintf(stderr, "cutover: error: %s was not refreshed: %s\n", task->source->path,
                    cause);
        g_ptr_array_remove_index_fast(running, i);
        return has_result ? (RefreshResult)WEXITSTATUS(status) : REFRESH_FAILED;
    }
    return REFRESH_DONE;
}

static RefreshResult start(const char *path, const RefreshRequest *request, GPtrArray *running) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Task) task = task_open(path, request, &error);
    if (!task)
        return failed(error);
    for (unsigned i = 0; request->follows_migration && i < task->source->texts->len; i++)
        if (writer_left_conflict(task->source->texts->pdata[i]))
            return REFRESH_DONE;
    if (!request->jobs || !(is_stale(task, TARGET_OPENCL) || is_stale(task, TARGET_C)))
        return run(task, !request->follows_migration);
    fflush(NULL);
    task->process = fork();
    if (task->process == 0) {
        watchdog_start();
        _exit((int)run(task, !request->follows_migration));
    }
    if (task->process < 0) {
        error_set(&error, "cannot start a process for %s: %s", path, g_strerror(errno));
        return failed(error);
    }
    g_ptr_array_add(running, g_steal_pointer(&task));
    return REFRESH_DONE;
}

RefreshResult refresh_files(const GPtrArray *paths, const RefreshRequest *request) {
    g_autoptr(GPtrArray) running = g_ptr_array_new_with_free_func((GDestroyNotify)task_destroy);
    RefreshResult worst = REFRESH_DONE;
    signal(SIGCHLD, SIG_DFL);
    for (unsigned next = 0; next < paths->len || running->len > 0;) {
        const bool has_room = next < paths->len && running->len < MAX(request->jobs, 1);
        const RefreshResult result =
            has_room ? start(paths->pdata[next++], request, running) : finish_one(running);
        worst = MAX(worst, result);
    }
    return worst;
}
