// The settings that frontend.cpp gives each parse.
#ifndef CUTOVER_CLANG_FRONTEND_HPP
#define CUTOVER_CLANG_FRONTEND_HPP

#include "clang/frontend.h"

#include <clang/Frontend/CompilerInstance.h>

// frontend_tokens.cpp
void configure_preprocessor(clang::CompilerInstance &compiler, const FrontendRequest &request);

#endif
