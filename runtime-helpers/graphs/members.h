/* The captures under way, for the rest of this folder. */
#ifndef CUTOVER_GRAPHS_MEMBERS_H
#define CUTOVER_GRAPHS_MEMBERS_H

#include "graphs/graph.h"

/* The functions of capture.h, for the core. */
extern const struct cto_recorder cto_graph_recorder;

/* Adds the stream's next node. Takes over the task, if `made` says that there is one. */
ctoError_t cto_capture_add(ctoStream_t stream, ctoError_t made, struct cto_task *const *task);

/* For a node that is being destroyed: no stream follows it any more. */
void cto_capture_forget(ctoGraphNode_t node);

#endif
