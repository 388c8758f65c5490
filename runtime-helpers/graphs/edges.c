/* The calls that list a graph's nodes and edges, and that add and remove them. Every edge is of the
 * default type: its target starts when its source has ended. */
#include "core/error.h"
#include "graphs/members.h"

#include <string.h>

/* Fills a program's array as CUDA does. With no array, it only counts. */
struct listing {
    ctoGraphNode_t *nodes;
    size_t room, count;
};

static void list(struct listing *listing, ctoGraphNode_t node) {
    if (listing->nodes && listing->count < listing->room)
        listing->nodes[listing->count] = node;
    listing->count++;
}

static ctoError_t end_listing(const struct listing *listing, ctoGraphEdgeData *edges,
                              size_t *count) {
    const bool is_cut = listing->nodes && listing->room < listing->count;
    for (size_t i = listing->count; listing->nodes && i < listing->room; i++)
        listing->nodes[i] = NULL;
    if (edges)
        memset(edges, 0, listing->room * sizeof *edges);
    *count = is_cut ? listing->room : listing->count;
    return ctoSuccess;
}

/* Where `node` has `earlier` among those that it follows, or their count. */
static size_t place_of(ctoGraphNode_t node, ctoGraphNode_t earlier) {
    size_t place = 0;
    while (place < node->after_count && node->after[place] != earlier->index)
        place++;
    return place;
}

static bool follows(ctoGraphNode_t node, ctoGraphNode_t earlier) {
    return place_of(node, earlier) < node->after_count;
}

static void unfollow(ctoGraphNode_t node, ctoGraphNode_t earlier) {
    for (size_t place; (place = place_of(node, earlier)) < node->after_count;)
        memmove(node->after + place, node->after + place + 1,
                (--node->after_count - place) * sizeof *node->after);
}

ctoError_t cto_graph_check_edges(const ctoGraphEdgeData *edges, size_t count) {
    for (size_t i = 0; edges && i < count; i++)
        if (edges[i].from_port || edges[i].to_port || edges[i].type)
            return cto_error_record(cto_error_explain(
                ctoErrorNotSupported, "a graph's edges can only be of the default type"));
    return ctoSuccess;
}

static ctoError_t list_nodes(ctoGraph_t graph, bool only_roots, ctoGraphNode_t *nodes,
                             size_t *count) {
    CTO_TRY(cto_error_require(graph && count));
    struct listing listing = {nodes, nodes ? *count : 0, 0};
    for (size_t i = 0; i < graph->count; i++)
        if (!only_roots || graph->nodes[i]->after_count == 0)
            list(&listing, graph->nodes[i]);
    return end_listing(&listing, NULL, count);
}

ctoError_t ctoGraphGetNodes(ctoGraph_t graph, ctoGraphNode_t *nodes, size_t *count) {
    return list_nodes(graph, false, nodes, count);
}

ctoError_t ctoGraphGetRootNodes(ctoGraph_t graph, ctoGraphNode_t *nodes, size_t *count) {
    return list_nodes(graph, true, nodes, count);
}

ctoError_t ctoGraphGetEdges(ctoGraph_t graph, ctoGraphNode_t *from, ctoGraphNode_t *to,
                            ctoGraphEdgeData *edgeData, size_t *count) {
    CTO_TRY(cto_error_require(graph && count && !from == !to && (from || !edgeData)));
    struct listing sources = {from, from ? *count : 0, 0}, targets = {to, sources.room, 0};
    for (size_t i = 0; i < graph->count; i++)
        for (size_t j = 0; j < graph->nodes[i]->after_count; j++) {
            list(&sources, graph->nodes[graph->nodes[i]->after[j]]);
            list(&targets, graph->nodes[i]);
        }
    end_listing(&sources, NULL, count);
    return end_listing(&targets, edgeData, count);
}

ctoError_t ctoGraphNodeGetDependencies(ctoGraphNode_t node, ctoGraphNode_t *nodes,
                                       ctoGraphEdgeData *edgeData, size_t *count) {
    CTO_TRY(cto_error_require(node && count && (nodes || !edgeData)));
    struct listing listing = {nodes, nodes ? *count : 0, 0};
    for (size_t i = 0; i < node->after_count; i++)
        list(&listing, node->graph->nodes[node->after[i]]);
    return end_listing(&listing, edgeData, count);
}

ctoError_t ctoGraphNodeGetDependentNodes(ctoGraphNode_t node, ctoGraphNode_t *nodes,
                                         ctoGraphEdgeData *edgeData, size_t *count) {
    CTO_TRY(cto_error_require(node && count && (nodes || !edgeData)));
    struct listing listing = {nodes, nodes ? *count : 0, 0};
    for (size_t i = 0; i < node->graph->count; i++)
        if (follows(node->graph->nodes[i], node))
            list(&listing, node->graph->nodes[i]);
    return end_listing(&listing, edgeData, count);
}

/* Each edge must be in the graph already, or not yet, as `exist` says. */
static ctoError_t check_pairs(ctoGraph_t graph, const ctoGraphNode_t *from,
                              const ctoGraphNode_t *to, const ctoGraphEdgeData *edges, size_t count,
                              bool exist) {
    CTO_TRY(cto_error_require(cto_graph_has_nodes(graph, from, count) &&
                              cto_graph_has_nodes(graph, to, count)));
    for (size_t i = 0; i < count; i++)
        CTO_TRY(cto_error_require(from[i] != to[i] && follows(to[i], from[i]) == exist));
    return cto_graph_check_edges(edges, count);
}

ctoError_t ctoGraphAddDependencies(ctoGraph_t graph, const ctoGraphNode_t *from,
                                   const ctoGraphNode_t *to, const ctoGraphEdgeData *edgeData,
                                   size_t count) {
    CTO_TRY(check_pairs(graph, from, to, edgeData, count, false));
    for (size_t i = 0; i < count; i++)
        CTO_TRY(cto_error_record(cto_graph_follow(to[i], from[i]->index)));
    return ctoSuccess;
}

ctoError_t ctoGraphRemoveDependencies(ctoGraph_t graph, const ctoGraphNode_t *from,
                                      const ctoGraphNode_t *to, const ctoGraphEdgeData *edgeData,
                                      size_t count) {
    CTO_TRY(check_pairs(graph, from, to, edgeData, count, true));
    for (size_t i = 0; i < count; i++)
        unfollow(to[i], from[i]);
    return ctoSuccess;
}

/* As in CUDA, a node that allocates or frees cannot go. The later nodes move up by one. */
ctoError_t ctoGraphDestroyNode(ctoGraphNode_t node) {
    CTO_TRY(cto_error_require(node && node->task->kind.type != ctoGraphNodeTypeMemAlloc &&
                              node->task->kind.type != ctoGraphNodeTypeMemFree));
    ctoGraph_t graph = node->graph;
    cto_capture_forget(node);
    graph->count--;
    for (size_t i = 0; i < graph->count; i++) {
        ctoGraphNode_t other = graph->nodes[i] = graph->nodes[i + (i >= node->index)];
        other->index = i;
        unfollow(other, node);
        for (size_t j = 0; j < other->after_count; j++)
            other->after[j] -= other->after[j] > node->index;
    }
    cto_graph_free_node(node);
    return ctoSuccess;
}
