// Pairs up conditional directives, and compares them with the ranges that the preprocessor skipped.
#include "parse/branches.h"

static bool continues_group(const Token *token) {
    return token_starts_directive(token, "else") || token_starts_directive(token, "elif") ||
           token_starts_directive(token, "elifdef") || token_starts_directive(token, "elifndef");
}

GPtrArray *branches_of(const SourceFile *file) {
    GPtrArray *branches = g_ptr_array_new_with_free_func(g_free);
    const Token *last = token_at((SourceLocation){file, file->length});
    Branch *open = NULL;
    for (const Token *token = tokens_of(file); token != last; token = token_line_last(token) + 1) {
        Branch *closed = NULL;
        if (open && (continues_group(token) || token_starts_directive(token, "endif"))) {
            closed = open;
            closed->end = token;
            open = (Branch *)closed->parent;
        }
        if (token_opens_conditional(token) || (closed && continues_group(token))) {
            Branch branch = {token, token_line_last(token) + 1, last, open, closed};
            open = g_memdup2(&branch, sizeof branch);
            g_ptr_array_add(branches, open);
        }
    }
    return branches;
}

bool branch_depends_on(const Branch *branch, bool (*test)(const Token *, const void *),
                       const void *data) {
    for (; branch; branch = branch->previous)
        for (const Token *token = branch->directive + 2; token < branch->body; token++)
            if (test(token, data))
                return true;
    return false;
}

// Adds the ranges of the user's files that the tree's parse skipped.
static void add_skipped(const Unit *unit, CXTranslationUnit tree, GArray *skipped) {
    CXSourceRangeList *ranges = clang_getAllSkippedRanges(tree);
    for (unsigned i = 0; i < ranges->count; i++) {
        CXSourceLocation start = clang_getRangeStart(ranges->ranges[i]);
        if (unit_origin(unit, start) != ORIGIN_USER)
            continue;
        SourceLocation begin = unit_expansion(unit, start);
        SourceRange range = {begin.file, begin.offset,
                             unit_expansion(unit, clang_getRangeEnd(ranges->ranges[i])).offset};
        g_array_append_val(skipped, range);
    }
    clang_disposeSourceRangeList(ranges);
}

// A file may be read several times, and is skipped in a different way each time. Skipped ranges
// start and end inside directives, so the test is made on the line after one.
static bool was_read(const Unit *unit, const GArray *skipped, const Branch *branch) {
    const SourceFile *file = branch->directive->range.file;
    unsigned probe = source_line_range(source_end(branch->body[-1].range)).end + 1;
    int times = 0;
    for (unsigned i = 0; i < unit->readings->len; i++)
        times += unit->readings->pdata[i] == file;
    for (unsigned i = 0; i < skipped->len; i++) {
        SourceRange range = g_array_index(skipped, SourceRange, i);
        times -= range.file == file && range.begin < probe && probe < range.end;
    }
    return times > 0;
}

GArray *branches_reached(const Unit *unit) {
    g_autoptr(GArray) skipped = g_array_new(false, false, sizeof(SourceRange));
    add_skipped(unit, unit->host, skipped);
    if (unit->device)
        add_skipped(unit, unit->device, skipped);
    GArray *reached = g_array_new(false, false, sizeof(SourceLocation));
    for (unsigned i = 0; i < unit->user_files->len; i++) {
        g_autoptr(GPtrArray) branches = branches_of(unit->user_files->pdata[i]);
        for (unsigned j = 0; j < branches->len; j++) {
            const Branch *branch = branches->pdata[j];
            SourceLocation location = source_begin(branch->directive->range);
            if (was_read(unit, skipped, branch))
                g_array_append_val(reached, location);
        }
    }
    return reached;
}

GHashTable *branches_directive_set(const GArray *reached) {
    GHashTable *directives = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < reached->len; i++) {
        SourceLocation location = g_array_index(reached, SourceLocation, i);
        if (location.file)
            g_hash_table_add(directives, (Token *)token_at(location));
    }
    return directives;
}
