/* Where pointers flow within one function: the graph that address-space inference solves.
 *
 * A node stands for one slot of a variable or an expression, and an edge says that its end may be
 * in any space that its start may be in. A pointer's value flows one way, so mixing two pointers
 * costs neither of them anything. What lies behind a pointer or inside a record is tied both ways,
 * since both sides must agree on its type. */
#ifndef CUTOVER_DEVICE_PASSES_FLOW_H
#define CUTOVER_DEVICE_PASSES_FLOW_H

#include "device/passes/slots.h"

typedef guint FlowNode;

/* The first nodes mean the same in every graph. Each below FLOW_MEMORY is the source of the IrSpace
 * of its number. */
enum {
    FLOW_MEMORY = IR_SPACE_TAGGED, /* any pointer kept in global or untyped memory */
    FLOW_INTEGERS,                 /* any pointer that was made an integer */
    FLOW_FIRST_PARAMETER,          /* the parameters' slots, and then the result's */
};

typedef struct {
    IrFunction *function;
    FlowNode result;        /* its first slot */
    FlowNode interface_end; /* the nodes before it are what a caller sees */
    GPtrArray *successors;  /* for each node, a GArray of FlowNode */
    GArray *summary;        /* the paths between interface nodes, as pairs of FlowNode */
    GHashTable *shapes;     /* each variable and expression that has slots, to an array of nodes */
    GHashTable *calls;      /* each call, to the node for its callee's FLOW_FIRST_PARAMETER */
} FlowGraph;

/* `graphs` maps each callee to its graph. Wherever a pointer flows, the function gains an implicit
 * cast that has the destination's shape. */
FlowGraph *flow_create(IrModule *module, Slots *slots, IrFunction *function, GHashTable *graphs);
void flow_destroy(FlowGraph *graph);

/* Adds `spaces` to the set of `node` and of all that it flows to. */
void flow_spread(const FlowGraph *graph, SpaceSet *sets, FlowNode node, SpaceSet spaces);

/* The pointer that a conditional gives if constants decide it, or NULL. Nothing flows from the
 * other. */
IrExpr *flow_sure_choice(const IrExpr *expr);

#endif
