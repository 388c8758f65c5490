// Lines that compare a constant or a layout in host code with the kernels' copy of it:
//
//     CTO_ASSERT_SAME(Tile_float, 64, sizeof(Tile_float), (sizeof(Tile<float>)));
//
// Each side asserts that its own expression has the value, and `cutover refresh` takes the value
// from the kernels'. So nobody edits these lines, and they go to generated/. Each function returns
// false where the kernels would not follow a change of their copy.
#ifndef CUTOVER_HOST_KERNELS_CHECKS_H
#define CUTOVER_HOST_KERNELS_CHECKS_H

#include "host/kernels/context.h"

#define CHECKS_OPENING                                                                         \
    "// Generated: what host code and kernels each have a copy of. `cutover refresh` updates " \
    "it.\n"                                                                                    \
    "#ifdef CTO_EMBED_KERNELS\nCTO_EMBED_HEADER(1)\n"
#define CHECK_START "CTO_ASSERT_SAME("
#define CHECK_WITHOUT_HOST "());\n"
#define CHECK_WORKED_OUT " // Some uses have its value.\n"

typedef struct Checks Checks;

// NULL where nobody keeps the output. The other functions take that too.
Checks *checks_open(KernelContext *context);
// Adds the lines to the unit's migration.
void checks_close(Checks *checks);

// `name` is how the end of the host file names it. Where a static assertion cannot read it, the
// line ends with CHECK_WITHOUT_HOST, and only says that the constant could be shared. It ends with
// CHECK_WORKED_OUT where the constant could not.
bool checks_add_constant(Checks *checks, const IrConstant *constant, const char *name,
                         bool is_assertable);
// See folding_has_name.
bool checks_find_value(Checks *checks, const char *name);
bool checks_add_layout(Checks *checks, CXType record, const char *name, bool has_offsets);
// Where to append lines that only the host reads, and that no refresh changes. `checks` is not
// NULL.
GString *checks_host_lines(Checks *checks);

#endif
