// Applies the rules to one unit: includes, then names, then whatever had no rule.
#include "host/rewrite.h"

#include "base/strings.h"
#include "host/macro_arguments.h"
#include "host/unreached.h"
#include "parse/branches.h"

static void collect_tokens(Rewrite *rewrite, const SourceFile *file, GHashTable *reached) {
    g_autoptr(GPtrArray) branches = branches_of(file);
    unsigned next = 0;
    const Token *token = tokens_of(file);
    while (token->kind != TOKEN_END) {
        const Branch *branch = next < branches->len ? branches->pdata[next] : NULL;
        if (branch && token >= branch->body) {
            next++;
            if (token == branch->body && !g_hash_table_contains(reached, branch->directive) &&
                !unreached_is_renamed(branch, rewrite->unit->rules))
                token = branch->end;
        } else {
            g_ptr_array_add(rewrite->tokens, (Token *)token++);
        }
    }
}

static void remove_aliases(Rewrite *rewrite, const GArray *aliases) {
    for (unsigned i = 0; i < aliases->len; i++) {
        SourceRange extent = unit_extent(rewrite->unit, g_array_index(aliases, CXCursor, i));
        if (!extent.file)
            continue;
        const Token *next = token_at(source_end(extent));
        if (token_is(next, ";"))
            extent.end = next->range.end;
        if (!edits_cover(rewrite->migration->edits, source_begin(extent)))
            edits_remove(rewrite->migration->edits, extent);
    }
}

static void add_template_keywords(Rewrite *rewrite) {
    const GPtrArray *names = rewrite->unit->member_templates;
    for (unsigned i = 0; i < names->len; i++) {
        const SourceLocation name = source_begin(((const Token *)names->pdata[i])->range);
        if (!edits_cover(rewrite->migration->edits, name))
            edits_insert(rewrite->migration->edits, name, "template ");
    }
}

void rewrite_unit(const Unit *unit, Migration *migration) {
    g_autoptr(References) references = references_find(unit, unit->host);
    g_autoptr(GHashTable) macros = macro_definitions_find(unit->user_files);
    g_autoptr(GPtrArray) prefixes = strings_create();
    g_autoptr(GPtrArray) tokens = g_ptr_array_new();
    Rewrite rewrite = {unit, migration, references, macros, prefixes, tokens, false};

    g_autoptr(GArray) reached = branches_reached(unit);
    g_autoptr(GHashTable) reached_directives = branches_directive_set(reached);
    for (unsigned i = 0; i < unit->user_files->len; i++)
        collect_tokens(&rewrite, unit->user_files->pdata[i], reached_directives);
    g_array_append_vals(migration->reached, reached->data, reached->len);
    g_ptr_array_extend(migration->files, unit->user_files, NULL, NULL);
    migration->has_main = references->has_main;

    // `namespace cg = cooperative_groups;` and its like only serve kernels, which have left.
    remove_aliases(&rewrite, references->device_aliases);
    remove_aliases(&rewrite, references->imports);
    add_template_keywords(&rewrite);
    rewrite_add_implicit_header(&rewrite);
    rewrite_includes(&rewrite);
    rewrite_names(&rewrite);
    rewrite_members(&rewrite);
    rewrite_check_conditions(&rewrite);
    rewrite_report_errors(&rewrite);
    rewrite_stand_ins(&rewrite);
    rewrite_keep_lines(&rewrite);
}
