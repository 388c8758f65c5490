// Forks a worker for each unit. A worker leaves its packed migration in an anonymous file, which
// the parent reads once it has exited, so neither ever waits on a pipe.
#include "cli/workers.h"

#include "base/paths.h"
#include "base/progress.h"
#include "base/watchdog.h"
#include "host/packing.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct Worker {
    pid_t process;
    int result; // A file descriptor.
    unsigned unit;
} Worker;

static Migration *migrate(const Workload *workload, unsigned unit) {
    return linkage_migrate_unit(&workload->linkage, &workload->pipeline,
                                workload->commands->pdata[unit]);
}

G_NORETURN static void work(const Workload *workload, const Worker *worker) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    watchdog_start();
    size_t size;
    const void *data = g_bytes_get_data(migration_pack(migrate(workload, worker->unit)), &size);
    FILE *result = fdopen(worker->result, "w");
    _exit(result && fwrite(data, 1, size, result) == size && fclose(result) == 0 ? 0 : 1);
}

static Migration *failed_unit(const Workload *workload, unsigned unit, const char *cause) {
    return pipeline_failed_unit(&workload->pipeline, workload->commands->pdata[unit], cause);
}

static Migration *collect(const Workload *workload, const Worker *worker, int status) {
    g_autoptr(GMappedFile) result = g_mapped_file_new_from_fd(worker->result, false, NULL);
    close(worker->result);
    g_autoptr(GBytes) bytes = result && status == 0 ? g_mapped_file_get_bytes(result) : NULL;
    Migration *migration = bytes ? migration_unpack(bytes, workload->pipeline.sources) : NULL;
    if (migration)
        return migration;
    g_autofree char *cause = watchdog_explain(status);
    return failed_unit(workload, worker->unit, cause);
}

static void start_worker(const Workload *workload, unsigned unit, GArray *workers,
                         GPtrArray *migrations) {
    Worker worker = {.result = memfd_create("migration", MFD_CLOEXEC), .unit = unit};
    worker.process = worker.result < 0 ? -1 : fork();
    if (worker.process == 0)
        work(workload, &worker);
    if (worker.process > 0) {
        g_array_append_val(workers, worker);
        return;
    }
    migrations->pdata[unit] = failed_unit(workload, unit, g_strerror(errno));
    close(worker.result);
}

static void finish_one(const Workload *workload, GArray *workers, GPtrArray *migrations) {
    int status;
    pid_t process = wait(&status);
    for (unsigned i = 0; i < workers->len; i++) {
        const Worker *worker = &g_array_index(workers, Worker, i);
        if (worker->process == process) {
            migrations->pdata[worker->unit] = collect(workload, worker, status);
            g_array_remove_index_fast(workers, i);
            return;
        }
    }
}

void workers_run(const Workload *workload, GPtrArray *migrations) {
    bool shows_progress = migrations->len > 1;
    g_autoptr(GArray) workers = g_array_new(false, false, sizeof(Worker));
    signal(SIGCHLD, SIG_DFL);
    for (unsigned unit = 0; unit < migrations->len; unit++) {
        if (migrations->pdata[unit])
            continue;
        while (workers->len > 0 && workers->len >= workload->jobs)
            finish_one(workload, workers, migrations);
        const CompileCommand *command = workload->commands->pdata[unit];
        if (shows_progress)
            progress_begin("[%u/%u] %s", unit + 1, migrations->len, path_name(command->path));
        if (workload->jobs == 0)
            migrations->pdata[unit] = migrate(workload, unit);
        else
            start_worker(workload, unit, workers, migrations);
    }
    while (workers->len > 0)
        finish_one(workload, workers, migrations);
    if (shows_progress)
        progress_end();
}
