// A graph of files: each object has its compile commands, and each archive or link its inputs. The
// steps come from compile commands that also link, from the link.txt that CMake writes for each
// target of a Makefile build, and from build.ninja.
#include "project/products.h"

#include "base/paths.h"
#include "base/strings.h"

#include <string.h>

typedef struct Product {
    GPtrArray *commands; // Of CompileCommand.
    GPtrArray *inputs;   // Of resolved paths.
    char *target;        // CMake's, which compiles it, or NULL.
    bool is_link;
} Product;

struct Products {
    GHashTable *by_path;
    GPtrArray *all; // Of Product, in the order in which they were met.
};

static void product_destroy(Product *product) {
    g_ptr_array_unref(product->commands);
    g_ptr_array_unref(product->inputs);
    g_free(product->target);
    g_free(product);
}

Products *products_create(void) {
    Products *products = g_new(Products, 1);
    *products = (Products){g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                           g_ptr_array_new_with_free_func((GDestroyNotify)product_destroy)};
    return products;
}

void products_destroy(Products *products) {
    g_hash_table_unref(products->by_path);
    g_ptr_array_unref(products->all);
    g_free(products);
}

static Product *product_at(Products *products, const char *name, const char *folder) {
    g_autofree char *path = path_resolve(name, folder);
    Product *product = g_hash_table_lookup(products->by_path, path);
    if (!product) {
        product = g_new(Product, 1);
        *product = (Product){g_ptr_array_new(), strings_create(), cmake_target_of(name), false};
        g_ptr_array_add(products->all, product);
        g_hash_table_insert(products->by_path, g_steal_pointer(&path), product);
    }
    return product;
}

static Product *add_step(Products *products, const char *output, const GPtrArray *inputs,
                         const char *folder) {
    Product *product = product_at(products, output, folder);
    product->is_link = !string_is_any(path_extension(output), ".a", ".o");
    for (unsigned i = 0; i < inputs->len; i++)
        g_ptr_array_add(product->inputs, path_resolve(inputs->pdata[i], folder));
    return product;
}

void products_add_compilation(Products *products, const Invocation *invocation,
                              const CompileCommand *command) {
    g_autofree char *object = path_with_extension(path_name(command->path), ".o");
    const char *output = invocation->output ? invocation->output : object;
    Product *product = invocation->phase == PHASE_LINK
                           ? add_step(products, invocation->output ? output : "a.out",
                                      invocation->inputs, invocation->folder)
                           : product_at(products, output, invocation->folder);
    g_ptr_array_add(product->commands, (CompileCommand *)command);
}

static GStrv read_lines(const char *folder, const char *name) {
    g_autofree char *path = g_build_filename(folder, name, NULL), *text = NULL;
    return g_file_test(path, G_FILE_TEST_IS_REGULAR) && g_file_get_contents(path, &text, NULL, NULL)
               ? g_strsplit_set(text, "\r\n", 0)
               : g_new0(char *, 1);
}

// A line is a compiler's, with -o, or an archiver's, which names the archive before the objects.
static void read_link_line(Products *products, const char *line, const char *folder) {
    g_autoptr(Invocation) invocation = invocation_create(folder);
    if (!invocation_read_line(invocation, line, NULL))
        return;
    const char *output = invocation->output;
    for (unsigned i = 0; !output && i < invocation->inputs->len; i++)
        if (g_str_has_suffix(invocation->inputs->pdata[i], ".a"))
            output = invocation->inputs->pdata[i];
    if (output)
        add_step(products, output, invocation->inputs, folder);
}

static void read_link_scripts(Products *products, const char *build_folder) {
    g_auto(GStrv) targets = read_lines(build_folder, "CMakeFiles/TargetDirectories.txt");
    for (char **target = targets; *target; target++) {
        g_autofree char *folder = path_resolve("../..", *target);
        g_auto(GStrv) lines = read_lines(*target, "link.txt");
        for (char **line = lines; **target && *line; line++)
            read_link_line(products, *line, folder);
    }
}

// "build OUTPUT: RULE INPUTS | LIBRARIES || EARLIER TARGETS", where $ escapes the next byte.
static void read_ninja_step(Products *products, const char *line, const char *folder) {
    g_autoptr(GPtrArray) words = strings_create();
    for (const char *byte = line; *byte && !g_str_has_prefix(byte, "||");) {
        GString *word = g_string_new(NULL);
        for (; *byte && !strchr(" :", *byte); byte++)
            g_string_append_c(word, *byte == '$' && byte[1] ? *++byte : *byte);
        g_ptr_array_add(words, g_string_free(word, false));
        byte += strspn(byte, " :");
    }
    if (words->len > 0)
        add_step(products, words->pdata[0], words, folder);
}

static void read_ninja_file(Products *products, const char *build_folder) {
    g_auto(GStrv) lines = read_lines(build_folder, "build.ninja");
    for (char **line = lines; *line; line++)
        if (g_str_has_prefix(*line, "build ") && strstr(*line, "_LINKER"))
            read_ninja_step(products, *line + strlen("build "), build_folder);
}

// Device code is not linked across a shared library.
static void gather(const Products *products, const Product *product, GHashTable *seen, Link *link) {
    if (!g_hash_table_add(seen, (Product *)product))
        return;
    for (unsigned i = 0; i < product->commands->len; i++)
        link_add(link, product->commands->pdata[i], product->target ? product->target : "");
    for (unsigned i = 0; i < product->inputs->len; i++) {
        const Product *input = g_hash_table_lookup(products->by_path, product->inputs->pdata[i]);
        if (input && !input->is_link)
            gather(products, input, seen, link);
    }
}

void products_find_links(Products *products, const char *build_folder, Database *database) {
    read_link_scripts(products, build_folder);
    read_ninja_file(products, build_folder);
    for (unsigned i = 0; i < products->all->len; i++) {
        const Product *product = products->all->pdata[i];
        g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
        if (product->is_link)
            gather(products, product, seen, database_add_link(database));
    }
}
