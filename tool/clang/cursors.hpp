// Between libclang's cursors and clang's own nodes, for the C++ files of this folder.
//
// libclang does not export these conversions, so they follow its layout: a declaration's cursor
// holds its Decl first, a statement's holds its Stmt second, and both hold their unit third. A type
// holds its QualType and its unit. The build pins clang to one major version.
#ifndef CUTOVER_CLANG_CURSORS_HPP
#define CUTOVER_CLANG_CURSORS_HPP

#include <clang-c/Index.h>
#include <clang/AST/ASTContext.h>
#include <clang/AST/Expr.h>
#include <clang/Basic/Version.h>
#include <clang/Sema/CodeCompleteConsumer.h>

static_assert(CLANG_VERSION_MAJOR == 22, "check the layout of CXCursor and CXType");

// Null where the cursor is of another class.
template <class T = clang::Decl> const T *as_decl(CXCursor cursor) {
    return clang_isDeclaration(cursor.kind) || cursor.kind == CXCursor_TranslationUnit
               ? llvm::dyn_cast<T>(static_cast<const clang::Decl *>(cursor.data[0]))
               : nullptr;
}

template <class T = clang::Stmt> const T *as_stmt(CXCursor cursor) {
    return clang_isExpression(cursor.kind) || clang_isStatement(cursor.kind)
               ? llvm::dyn_cast<T>(static_cast<const clang::Stmt *>(cursor.data[1]))
               : nullptr;
}

inline clang::QualType as_type(CXType type) {
    return clang::QualType::getFromOpaquePtr(type.data[0]);
}

inline clang::ASTContext &context_of(CXCursor cursor) {
    return as_decl(clang_getTranslationUnitCursor(clang_Cursor_getTranslationUnit(cursor)))
        ->getASTContext();
}

// These take the unit from `near`, and give a null cursor for null.
inline CXCursor cursor_of(const clang::Decl *declaration, CXCursor near) {
    if (!declaration)
        return clang_getNullCursor();
    const void *is_first_in_group = reinterpret_cast<const void *>(1);
    return {clang::getCursorKindForDecl(declaration),
            0,
            {declaration, is_first_in_group, near.data[2]}};
}

inline CXCursor cursor_of(const clang::Stmt *statement, CXCursor near) {
    if (!statement)
        return clang_getNullCursor();
    return {llvm::isa<clang::Expr>(statement) ? CXCursor_UnexposedExpr : CXCursor_UnexposedStmt,
            0,
            {nullptr, statement, near.data[2]}};
}

#endif
