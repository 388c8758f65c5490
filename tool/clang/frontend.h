// clang's front end, set to take CUDA as nvcc does. Flags and a file enter; a tree that libclang
// can read leaves, with each error told by its kind and not by its wording. No file's text is
// changed, so every location is the user's own.
#ifndef CUTOVER_CLANG_FRONTEND_H
#define CUTOVER_CLANG_FRONTEND_H

#include <clang-c/Index.h>
#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

// In asm, nvcc takes a special register with one percent sign, as in `%laneid`, and clang wants
// two. The tree has this character for such a sign. PTX has no use for it.
enum { REGISTER_MARK = '`' };

typedef enum FaultKind {
    FAULT_OTHER,
    FAULT_UNDECLARED,
    FAULT_UNDECLARED_C_CALL, // C has no declaration of a function that it calls.
    FAULT_MISSING_HEADER,
    FAULT_MISSING_TEMPLATE, // It may follow from a dependent name that lacks `template`.
    FAULT_DEVICE_LAUNCH,
} FaultKind;

// An error. Its pointers last as long as the call that it is passed to.
typedef struct Fault {
    FaultKind kind;
    const char *message;
    const char *name;              // The header, name or incomplete type that is missing, or NULL.
    const CXSourceLocation *trail; // The error's location, then that of each of its notes.
    unsigned trail_length;
    bool is_in_device_function;
    // For an error that was found in a function's template, before any instantiation:
    bool is_in_template, is_instantiated;
    CXSourceLocation template_name, template_end;
} Fault;

typedef enum DirectionKind {
    DIRECTION_TEMPLATE,   // Read the keyword `template` before this token.
    DIRECTION_DELAY,      // From this token on, check a template's body when it is instantiated,
    DIRECTION_STOP_DELAY, // up to this one.
} DirectionKind;

// What to do at the token that is written at an offset of a file.
typedef struct Direction {
    DirectionKind kind;
    const char *path;
    unsigned offset;
} Direction;

typedef struct FrontendRequest {
    const char *path;
    const char *declarations_folder; // Where our CUDA headers are.
    const char *const *arguments;
    unsigned argument_count;
    // System headers see clang's own definition of these, whatever the arguments make of them.
    const char *const *system_macros;
    unsigned system_macro_count;
    const Direction *directions;
    unsigned direction_count;
    bool lists_instantiations; // Each function's instantiation is a child of the tree's root.
} FrontendRequest;

// NULL if clang refuses the arguments. The caller disposes of the tree.
CXTranslationUnit frontend_parse(CXIndex index, const FrontendRequest *request);
void frontend_visit_faults(CXTranslationUnit tree, void (*visit)(const Fault *, void *),
                           void *data);

// Whether the token there is what `macro` itself gave, however many other macros passed it on.
bool frontend_is_expansion_of(CXSourceLocation location, const char *macro);

#ifdef __cplusplus
}
#endif

#endif
