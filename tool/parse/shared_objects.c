// Reads a variable's attributes.
#include "parse/shared_objects.h"

#include "parse/cursor.h"

static enum CXChildVisitResult find_mark(CXCursor child, CXCursor parent G_GNUC_UNUSED,
                                         CXClientData data G_GNUC_UNUSED) {
    bool is_mark = child.kind == CXCursor_CUDASharedAttr ||
                   (child.kind == CXCursor_AnnotateAttr && cursor_is_named(child, "__shared__"));
    return is_mark ? CXChildVisit_Break : CXChildVisit_Continue;
}

bool shared_objects_is_shared(CXCursor variable) {
    return clang_visitChildren(variable, find_mark, NULL) != 0;
}
