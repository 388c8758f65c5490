/* A graph is a list of nodes, in an order that respects their dependencies: a node can only depend
 * on earlier ones. Each node has a task, which never changes and which graphs share by count. */
#ifndef CUTOVER_GRAPHS_GRAPH_H
#define CUTOVER_GRAPHS_GRAPH_H

#include "graphs/capture.h"

#include <cutover/graphs.h>

struct cto_task;

/* `dispose` may be NULL. It gets the arguments when the last graph lets go of the task. */
ctoError_t cto_task_create(cto_replay *replay, void (*dispose)(const void *arguments),
                           const void *arguments, size_t size, struct cto_task **task);
ctoError_t cto_task_for_kernel(const struct ctoKernelNodeParams *parameters,
                               struct cto_task **task);
ctoError_t cto_task_for_copy(const struct ctoMemcpy3DParms *parameters, struct cto_task **task);
ctoError_t cto_task_for_fill(const struct ctoMemsetParams *parameters, struct cto_task **task);
ctoError_t cto_task_for_host(const struct ctoHostNodeParams *parameters, struct cto_task **task);

/* These three take NULL, which is the task of an empty node. */
struct cto_task *cto_task_retain(struct cto_task *task);
void cto_task_release(struct cto_task *task);
ctoError_t cto_task_run(const struct cto_task *task, ctoStream_t stream);

/* Takes over the task, even when it fails. `node` may be NULL. */
ctoError_t cto_graph_append(ctoGraph_t graph, struct cto_task *task, ctoGraphNode_t *node);

#endif
