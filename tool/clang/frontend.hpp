// The settings that frontend.cpp gives each parse.
#ifndef CUTOVER_CLANG_FRONTEND_HPP
#define CUTOVER_CLANG_FRONTEND_HPP

#include "clang/frontend.h"

#include <clang/Frontend/CompilerInstance.h>

using Names = llvm::DenseSet<const clang::IdentifierInfo *>;

// frontend_tokens.cpp. `bit_fields` grows during the parse: those that are narrower than an int.
void configure_preprocessor(clang::CompilerInstance &compiler, const FrontendRequest &request,
                            const Names &bit_fields);

#endif
