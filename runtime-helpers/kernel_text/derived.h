/* Whether what `cutover refresh` derived from a kernel file still holds, kernel by kernel.
 *
 * A derived file opens with an index, which C reads as one string and OpenCL C as a comment:
 *
 *     "@file DIGEST"
 *     "@kernel NAME DIGEST MARKERS"
 *     "@kernel NAME DIGEST refused: FILE:LINE: REASON"
 *     "@end"
 *
 * A kernel's digest is of all that it reaches, as the expander gives it. */
#ifndef CUTOVER_KERNEL_TEXT_DERIVED_H
#define CUTOVER_KERNEL_TEXT_DERIVED_H

#include "lexer.h"

enum cto_derivation_state {
    CTO_DERIVED_WITHOUT_INDEX, /* nothing is derived from the file */
    CTO_DERIVED_FRESH,
    CTO_DERIVED_REFUSED, /* as it is now, it has no such form */
    CTO_DERIVED_STALE,
    CTO_DERIVED_NEVER, /* it is new */
};

/* The spans point into the index, and are empty in any other state. */
struct cto_derivation {
    enum cto_derivation_state state;
    struct cto_span markers; /* FRESH */
    struct cto_span reason;  /* REFUSED */
};

/* What the index lists beside the kernels, and then NULL. */
extern const char *const cto_variable_items[];

/* Comments, layout and #include lines do not count. */
uint64_t cto_span_digest(struct cto_span text);
uint64_t cto_kernel_digest(const char *reached);

/* `index` may be NULL. */
struct cto_derivation cto_derivation_find(const char *index, const char *name, const char *reached);

/* Whether a kernel with no fresh form could need one on an OpenCL device: its markers, or where the
 * device has `twins`, one of those. This judges by words alone, and so errs towards yes. */
bool cto_needs_derived_form(const char *reached, struct cto_derivation derivation, bool twins);

/* Says what is wrong with a kernel that has no fresh form, to follow its name. */
void cto_derivation_explain(struct cto_derivation derivation, const char *file, char *text,
                            size_t size);

#endif
