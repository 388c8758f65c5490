// In asm, nvcc takes a special register with one percent sign, as in `%laneid`. clang wants two.
#ifndef CUTOVER_PARSE_REGISTERS_H
#define CUTOVER_PARSE_REGISTERS_H

#include "base/source.h"

// Stands for such a sign in the text that clang reads. PTX has no use for it.
enum { REGISTER_MARK = '`' };

// Marks those signs in `*copy`, a copy of the file's text that is made if it is NULL and needed.
void registers_mark(const SourceFile *file, char **copy);

#endif
