// The sandbox is bubblewrap's: the whole file system is mounted read-only, in new namespaces.
// Landlock would not do, since it lets a program change the mode and times of any file.
#include "base/sandbox.h"

#include "base/error.h"
#include "base/paths.h"
#include "base/process.h"
#include "base/progress.h"
#include "base/strings.h"

#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PROCESS_LIMIT = 500, OUTPUT_MIB = 64, FILE_MIB = 1024, MEMORY_MIB = 8192 };
enum { TICK_MILLISECONDS = 100, FILTER_DESCRIPTOR = 3 };

struct Sandbox {
    char *scratch;
    unsigned seconds;
    GPtrArray *shown; // Of strings: pairs of a real folder and where it is seen.
    GStrv environment;
};

Sandbox *sandbox_create(const char *scratch, unsigned seconds) {
    Sandbox *sandbox = g_new(Sandbox, 1);
    *sandbox = (Sandbox){g_strdup(scratch), seconds, strings_create(), g_get_environ()};
    sandbox_set_variable(sandbox, "TMPDIR", NULL);
    sandbox_set_variable(sandbox, "XDG_CACHE_HOME", "/tmp/.cache");
    // It fails a compilation whose result it cannot store.
    sandbox_set_variable(sandbox, "CCACHE_DISABLE", "1");
    return sandbox;
}

void sandbox_destroy(Sandbox *sandbox) {
    g_free(sandbox->scratch);
    g_ptr_array_unref(sandbox->shown);
    g_strfreev(sandbox->environment);
    g_free(sandbox);
}

void sandbox_show(Sandbox *sandbox, const char *real, const char *seen) {
    strings_add(sandbox->shown, real, seen);
}

void sandbox_set_variable(Sandbox *sandbox, const char *name, const char *value) {
    sandbox->environment = value ? g_environ_setenv(sandbox->environment, name, value, true)
                                 : g_environ_unsetenv(sandbox->environment, name);
}

// Of the real /tmp, programs see the folders that hold what they were shown, or that a variable
// such as PATH names.
static void show_needed_of_tmp(const Sandbox *sandbox, GPtrArray *command) {
    g_autoptr(GPtrArray) entries = path_list("/tmp", "", NULL);
    g_autofree char *variables = g_strjoinv("\n", sandbox->environment);
    for (unsigned i = 0; entries && i < entries->len; i++) {
        const char *entry = entries->pdata[i];
        bool is_needed = strstr(variables, entry);
        for (unsigned j = 0; j < sandbox->shown->len; j++)
            is_needed |= path_inside(sandbox->shown->pdata[j], entry) != NULL;
        if (is_needed && g_file_test(entry, G_FILE_TEST_IS_DIR))
            strings_add(command, "--ro-bind", entry, entry);
    }
}

void sandbox_make_room(GPtrArray *command, const GPtrArray *places, const char *bind) {
    g_autoptr(GHashTable) opened = string_set_create();
    for (unsigned i = 0; i < places->len; i++) {
        g_autofree char *parent = g_path_get_dirname(places->pdata[i]);
        if (g_file_test(places->pdata[i], G_FILE_TEST_EXISTS) || path_inside(parent, "/tmp") ||
            !string_set_add(opened, parent))
            continue;
        strings_add(command, "--tmpfs", parent);
        g_autoptr(GPtrArray) entries = path_list(parent, "", NULL);
        for (unsigned j = 0; entries && j < entries->len; j++) {
            g_autofree char *target = g_file_read_link(entries->pdata[j], NULL);
            strings_add(command, target ? "--symlink" : bind, target ? target : entries->pdata[j],
                        entries->pdata[j]);
        }
    }
}

static GPtrArray *confining_command(const Sandbox *sandbox, const char *folder) {
    g_autofree char *own_tmp = g_build_filename(sandbox->scratch, "tmp", NULL);
    g_autofree char *filter = g_strdup_printf("%d", FILTER_DESCRIPTOR);
    g_mkdir_with_parents(own_tmp, 0700);
    GPtrArray *command = strings_create();
    strings_add(command, "bwrap", "--unshare-all", "--die-with-parent", "--new-session",
                "--cap-drop", "ALL", "--seccomp", filter, "--ro-bind", "/", "/", "--dev", "/dev",
                "--proc", "/proc", "--bind", own_tmp, "/tmp");
    show_needed_of_tmp(sandbox, command);
    sandbox_make_room(command, sandbox->shown, "--ro-bind");
    for (unsigned i = 0; i < sandbox->shown->len; i += 2) {
        const char *real = sandbox->shown->pdata[i];
        strings_add(command, path_inside(real, sandbox->scratch) ? "--bind" : "--ro-bind", real,
                    sandbox->shown->pdata[i + 1]);
    }
    strings_add(command, "--bind", sandbox->scratch, sandbox->scratch, "--chdir", folder, "--");
    return command;
}

// A socket file can be reached on a read-only mount, and a service behind it, such as a container
// engine, would write for the program. So there are no sockets.
static int open_socket_filter(void) {
    static const struct sock_filter filter[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_socket, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EACCES),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    int file = memfd_create("filter", MFD_CLOEXEC);
    if (file >= 0 && pwrite(file, filter, sizeof filter, 0) != sizeof filter) {
        close(file);
        return -1;
    }
    return file;
}

static void limit_sizes(void *data G_GNUC_UNUSED) {
    const rlim_t file = (rlim_t)FILE_MIB << 20, memory = (rlim_t)MEMORY_MIB << 20;
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){file, file});
    setrlimit(RLIMIT_DATA, &(struct rlimit){memory, memory});
}

// The kernel's own limit on processes counts all of a user's, and does not bind root.
static unsigned count_descendants(GPid ancestor) {
    g_autoptr(GHashTable) parents = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) processes = path_list("/proc", "", NULL);
    for (unsigned i = 0; processes && i < processes->len; i++) {
        long process = strtol(path_name(processes->pdata[i]), NULL, 10);
        g_autofree char *path = g_build_filename(processes->pdata[i], "stat", NULL), *text = NULL;
        // The line reads "PID (NAME) STATE PARENT".
        if (process > 0 && g_file_get_contents(path, &text, NULL, NULL) && strrchr(text, ')'))
            g_hash_table_insert(parents, GINT_TO_POINTER(process),
                                GINT_TO_POINTER(strtol(strrchr(text, ')') + 3, NULL, 10)));
    }
    unsigned count = 0;
    GHashTableIter entries;
    void *parent;
    for (g_hash_table_iter_init(&entries, parents);
         g_hash_table_iter_next(&entries, NULL, &parent);) {
        for (unsigned steps = g_hash_table_size(parents);
             steps > 0 && parent && GPOINTER_TO_INT(parent) != ancestor; steps--)
            parent = g_hash_table_lookup(parents, parent);
        count += GPOINTER_TO_INT(parent) == ancestor;
    }
    return count;
}

static void read_some(struct pollfd *stream, GString *text) {
    char bytes[1 << 16];
    ssize_t count = read(stream->fd, bytes, sizeof bytes);
    if (count > 0) {
        g_string_append_len(text, bytes, count);
    } else if (count == 0 || errno != EINTR) {
        close(stream->fd);
        stream->fd = -1;
    }
}

// Reads both streams to their ends, unless a limit is passed first.
static bool watch(const Sandbox *sandbox, GPid process, struct pollfd streams[2], GString *texts[2],
                  GError **error) {
    const gint64 start = g_get_monotonic_time();
    for (gint64 counted = start; streams[0].fd >= 0 || streams[1].fd >= 0;) {
        bool is_ready = poll(streams, 2, TICK_MILLISECONDS) > 0;
        for (unsigned i = 0; is_ready && i < 2; i++)
            if (streams[i].revents)
                read_some(&streams[i], texts[i]);
        const gint64 now = g_get_monotonic_time();
        progress_tick();
        if (texts[0]->len + texts[1]->len > (size_t)OUTPUT_MIB << 20)
            return error_set(error, "it printed more than the limit of %d MiB", OUTPUT_MIB);
        if (now - start > (gint64)sandbox->seconds * G_USEC_PER_SEC)
            return error_set(error, "it ran for more than the limit of %u s", sandbox->seconds);
        if (now - counted < TICK_MILLISECONDS * G_TIME_SPAN_MILLISECOND)
            continue;
        if (count_descendants(process) > PROCESS_LIMIT)
            return error_set(error, "it had more than the limit of %d processes at once",
                             PROCESS_LIMIT);
        counted = g_get_monotonic_time();
    }
    return true;
}

static int run_confined(const Sandbox *sandbox, const char *const *arguments, const char *folder,
                        char **output, char **messages, GError **error) {
    g_autoptr(GPtrArray) command = confining_command(sandbox, folder);
    strings_add_all(command, arguments);
    struct pollfd streams[2] = {{.events = POLLIN}, {.events = POLLIN}};
    GPid process;
    int filter = open_socket_filter();
    if (filter < 0) {
        error_set(error, "%s", g_strerror(errno));
        return -1;
    }
    bool started = g_spawn_async_with_pipes_and_fds(
        NULL, (const char *const *)command->pdata, (const char *const *)sandbox->environment,
        G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD, limit_sizes, NULL, -1, -1, -1, &filter,
        &(int){FILTER_DESCRIPTOR}, 1, &process, NULL, &streams[0].fd, &streams[1].fd, error);
    close(filter);
    if (!started)
        return -1;
    GString *texts[2] = {g_string_new(NULL), g_string_new(NULL)};
    bool ended = watch(sandbox, process, streams, texts, error);
    if (!ended)
        kill(process, SIGKILL);
    // The streams close when the last process is gone.
    for (unsigned i = 0; i < 2; i++)
        while (streams[i].fd >= 0)
            read_some(&streams[i], texts[i]);
    int status = 0;
    waitpid(process, &status, 0);
    *output = g_string_free(texts[0], false);
    *messages = g_string_free(texts[1], false);
    return ended ? process_exit_status(status) : -1;
}

int sandbox_run(const Sandbox *sandbox, const GPtrArray *arguments, const char *folder,
                char **output, char **messages, GError **error) {
    g_autofree char *nothing = NULL, *complaint = NULL;
    g_autoptr(GError) failure = NULL;
    if (run_confined(sandbox, (const char *const[]){"true", NULL}, folder, &nothing, &complaint,
                     &failure) == 0)
        return run_confined(sandbox, (const char *const *)arguments->pdata, folder, output,
                            messages, error);
    error_set(error, "nothing was run, since bubblewrap is missing or cannot work here (%s)",
              failure ? failure->message : g_strstrip(complaint));
    return -1;
}
