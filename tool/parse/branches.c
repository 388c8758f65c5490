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

// A file may be read several times, and is skipped in a different way each time.
typedef struct Readings {
    const SourceFile *file;
    unsigned count;
    GArray *skipped; // Of SourceRange, over all the readings.
} Readings;

typedef struct Survey {
    const Unit *unit;
    CXTranslationUnit tree;
    GArray *all; // Of Readings, one for each user file.
} Survey;

static void count_reading(CXFile file, CXSourceLocation *stack G_GNUC_UNUSED,
                          unsigned depth G_GNUC_UNUSED, CXClientData data) {
    const Survey *survey = data;
    const Unit *unit = survey->unit;
    unsigned index;
    if (unit_origin(unit, clang_getLocationForOffset(survey->tree, file, 0)) == ORIGIN_USER &&
        g_ptr_array_find(unit->user_files, unit_source_file(unit, file), &index))
        g_array_index(survey->all, Readings, index).count++;
}

static void collect_skipped(const Unit *unit, CXTranslationUnit tree, GArray *all) {
    CXSourceRangeList *ranges = clang_getAllSkippedRanges(tree);
    for (unsigned i = 0; i < ranges->count; i++) {
        CXSourceLocation start = clang_getRangeStart(ranges->ranges[i]);
        if (unit_origin(unit, start) != ORIGIN_USER)
            continue;
        SourceLocation begin = unit_expansion(unit, start);
        SourceRange range = {begin.file, begin.offset,
                             unit_expansion(unit, clang_getRangeEnd(ranges->ranges[i])).offset};
        unsigned index;
        if (g_ptr_array_find(unit->user_files, range.file, &index))
            g_array_append_val(g_array_index(all, Readings, index).skipped, range);
    }
    clang_disposeSourceRangeList(ranges);
}

// Skipped ranges start and end inside directives, so the test is made on the line after one.
static bool was_read(const Readings *readings, const Branch *branch) {
    unsigned probe = source_line_range(source_end(branch->body[-1].range)).end + 1;
    unsigned times_skipped = 0;
    for (unsigned i = 0; i < readings->skipped->len; i++) {
        SourceRange range = g_array_index(readings->skipped, SourceRange, i);
        times_skipped += range.begin < probe && probe < range.end;
    }
    return times_skipped < readings->count;
}

GArray *branches_reached(const Unit *unit) {
    g_autoptr(GArray) all = g_array_new(false, false, sizeof(Readings));
    for (unsigned i = 0; i < unit->user_files->len; i++) {
        Readings readings = {unit->user_files->pdata[i], 0,
                             g_array_new(false, false, sizeof(SourceRange))};
        g_array_append_val(all, readings);
    }
    const CXTranslationUnit trees[] = {unit->host, unit->device};
    for (size_t i = 0; i < G_N_ELEMENTS(trees) && trees[i]; i++) {
        clang_getInclusions(trees[i], count_reading, &(Survey){unit, trees[i], all});
        collect_skipped(unit, trees[i], all);
    }
    GArray *reached = g_array_new(false, false, sizeof(SourceLocation));
    for (unsigned i = 0; i < all->len; i++) {
        const Readings *readings = &g_array_index(all, Readings, i);
        g_autoptr(GPtrArray) branches = branches_of(readings->file);
        for (unsigned j = 0; j < branches->len; j++) {
            const Branch *branch = branches->pdata[j];
            SourceLocation location = source_begin(branch->directive->range);
            if (was_read(readings, branch))
                g_array_append_val(reached, location);
        }
        g_array_unref(readings->skipped);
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
