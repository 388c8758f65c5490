// The settings that frontend.cpp gives each parse.
#ifndef CUTOVER_CLANG_FRONTEND_HPP
#define CUTOVER_CLANG_FRONTEND_HPP

#include "clang/frontend.h"

#include <functional>

namespace clang {
class CompilerInstance;
class Preprocessor;
class Token;
} // namespace clang

// frontend_tokens.cpp
void keep_system_macros(clang::Preprocessor &preprocessor, const FrontendRequest &request);
// `observe` sees each token as the parser takes it, with the one before it.
void read_nvcc_tokens(
    clang::CompilerInstance &compiler, const FrontendRequest &request,
    const std::function<void(const clang::Token &, const clang::Token &)> &observe);

#endif
