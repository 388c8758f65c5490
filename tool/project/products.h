// Which objects a build links together. compile_commands.json names each object, and says little
// of links; CMake leaves those in its build folder.
#ifndef CUTOVER_PROJECT_PRODUCTS_H
#define CUTOVER_PROJECT_PRODUCTS_H

#include "project/database.h"

typedef struct Products Products;

Products *products_create(void);
void products_destroy(Products *products);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Products, products_destroy)

// Notes that `invocation` compiles `command`, which is borrowed.
void products_add_compilation(Products *products, const Invocation *invocation,
                              const CompileCommand *command);
// Adds the links to the database.
void products_find_links(Products *products, const char *build_folder, Database *database);

#endif
