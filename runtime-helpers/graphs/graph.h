/* A graph is a list of nodes, in the order in which they were added, each with the nodes that it
 * follows. A node has a task, which never changes and which graphs share by count. */
#ifndef CUTOVER_GRAPHS_GRAPH_H
#define CUTOVER_GRAPHS_GRAPH_H

#include "graphs/capture.h"

#include <cutover/graphs.h>
#include <stdalign.h>
#include <stdatomic.h>

struct cto_task_kind {
    enum ctoGraphNodeType type;
    cto_replay *replay;                     /* may be NULL */
    void (*dispose)(const void *arguments); /* may be NULL; for when the last graph lets go */
};

struct cto_task {
    atomic_int references;
    struct cto_task_kind kind;
    int device; /* where a kernel runs, or an event is recorded */
    alignas(max_align_t) char arguments[];
};

struct ctoGraphNode_st {
    ctoGraph_t graph;
    size_t index;            /* in its graph */
    ctoGraphNode_t original; /* of which this is a copy; only compared, since it may be gone */
    struct cto_task *task;
    size_t *after, after_count; /* the indices of the nodes that it follows */
};

struct ctoGraph_st {
    ctoGraphNode_t *nodes;
    size_t count, capacity;
    int capture_count;              /* of the captures that add to it now */
    ctoEvent_t last_launch;         /* at its end; NULL until the graph is launched */
    unsigned long long last_stream; /* the id of that launch's stream */
};

/* With no `arguments`, the caller fills them in. */
ctoError_t cto_task_create(struct cto_task_kind kind, const void *arguments, size_t size,
                           struct cto_task **task);
ctoError_t cto_task_for_kernel(const struct ctoKernelNodeParams *parameters,
                               struct cto_task **task);
ctoError_t cto_task_for_copy(const struct ctoMemcpy3DParms *parameters, struct cto_task **task);
ctoError_t cto_task_for_fill(const struct ctoMemsetParams *parameters, struct cto_task **task);
ctoError_t cto_task_for_host(const struct ctoHostNodeParams *parameters, struct cto_task **task);
ctoError_t cto_task_for_event(enum ctoGraphNodeType type, ctoEvent_t event, struct cto_task **task);
/* The task runs a copy of the graph as it is now. */
ctoError_t cto_task_for_graph(ctoGraph_t graph, struct cto_task **task);
ctoError_t cto_task_for_allocation(size_t size, void **pointer, struct cto_task **task);
ctoError_t cto_task_for_free(void *pointer, struct cto_task **task);

/* The parameters of a task that cto_task_for_kernel made, and NULL for any other. */
const struct ctoKernelNodeParams *cto_task_kernel(const struct cto_task *task);

bool cto_task_is_cooperative(const struct cto_task *task);
/* For a kernel's task that no graph has yet. */
void cto_task_set_cooperative(struct cto_task *task, bool is_cooperative);

struct cto_task *cto_task_retain(struct cto_task *task);
void cto_task_release(struct cto_task *task);

/* Adds a node that follows the `count` nodes at `after`, which are the graph's. Takes over the
 * task, even when it fails. `node` may be NULL. */
ctoError_t cto_graph_append(ctoGraph_t graph, struct cto_task *task, const ctoGraphNode_t *after,
                            size_t count, ctoGraphNode_t *node);

/* Whether there is a graph, and the `count` nodes at `nodes` are its own. */
bool cto_graph_has_nodes(ctoGraph_t graph, const ctoGraphNode_t *nodes, size_t count);

/* Makes `node` follow the node of its graph that has the index `earlier`. */
ctoError_t cto_graph_follow(ctoGraphNode_t node, size_t earlier);

/* Records and gives an error unless `edges` is NULL, or all of them are of the default type. */
ctoError_t cto_graph_check_edges(const ctoGraphEdgeData *edges, size_t count);

/* Frees a node that its graph no longer lists. */
void cto_graph_free_node(ctoGraphNode_t node);

/* Queues the nodes of an executable graph, with no regard to its other launches. */
ctoError_t cto_graph_replay(ctoGraph_t graph, ctoStream_t stream);

/* The graph's copy of `original`, or NULL. */
ctoGraphNode_t cto_graph_find_copy(ctoGraph_t graph, ctoGraphNode_t original);

/* An executable graph is a copy whose order respects the dependencies. */
static inline ctoGraph_t cto_graph_of(ctoGraphExec_t exec) { return (ctoGraph_t)exec; }

#endif
