/* The other calls that take buffers are refused on device memory. MPI would read or write the host
 * at those addresses, which on some GPUs it can do without a fault.
 *
 * Their parameters are all integers or pointers, and each of those takes one register or one word
 * of the stack. So one form of function passes on the arguments of any of them. */
#include "mpi/calls.h"

int cto_refuse_call(int code, MPI_Comm comm) {
    PMPI_Comm_call_errhandler(comm, code);
    return code;
}

static int refuse(const char *name) {
    cto_services->report("MPI_%s takes no device memory on this device; copy it to the host", name);
    return cto_refuse_call(MPI_ERR_BUFFER, MPI_COMM_WORLD);
}

#define DEFINE_REFUSAL(name, first, second)                                                \
    cto_any_call *cto_next_##name;                                                         \
    int cto_##name(void *a, void *b, void *c, void *d, void *e, void *f, void *g, void *h, \
                   void *i, void *j, void *k, void *l, void *m) {                          \
        if (cto_services->is_out_of_reach(first) || cto_services->is_out_of_reach(second)) \
            return refuse(#name);                                                          \
        return cto_next_##name(a, b, c, d, e, f, g, h, i, j, k, l, m);                     \
    }
CTO_EACH_REFUSED_CALL(DEFINE_REFUSAL)
