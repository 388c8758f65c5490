/* The memory of graphs' allocation nodes, for the calls that can free it. */
#ifndef CUTOVER_GRAPHS_MEMORY_H
#define CUTOVER_GRAPHS_MEMORY_H

#include <stdbool.h>

/* Frees what a graph's launch left allocated at `pointer`. False if that is not such memory. */
bool cto_graph_memory_free(void *pointer);

#endif
