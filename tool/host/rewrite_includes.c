// Maps #include lines: CUDA's headers by rule, and the user's files to their new names. It also
// writes out the header that nvcc includes unasked.
#include "host/rewrite.h"

#include "base/paths.h"
#include "host/unreached.h"
#include "parse/branches.h"
#include "parse/cursor.h"
#include "parse/stand_ins.h"
#include "project/names.h"

#include <string.h>

static const Token *skip_include_guard(const Token *token) {
    if (token_starts_directive(token, "pragma") && token_is(token + 2, "once"))
        return token + 3;
    if (!token_starts_directive(token, "ifndef") || token[2].kind != TOKEN_IDENTIFIER ||
        !token_starts_directive(token + 3, "define"))
        return token;
    g_autofree char *guard = token_copy(token + 2);
    return token_is(token + 5, guard) ? token_line_last(token + 3) + 1 : token;
}

// Macros such as _GNU_SOURCE stand before every header. Under nvcc it is too late for them.
static const Token *skip_settings(const Token *token) {
    const Token *rest = token;
    for (int depth = 0;; token = token_line_last(token) + 1) {
        rest = depth == 0 ? token : rest;
        if (token_opens_conditional(token))
            depth++;
        else if (depth > 0 && token_starts_directive(token, "endif"))
            depth--;
        else if (!token_starts_directive(token, "define") &&
                 !token_starts_directive(token, "undef") &&
                 !(depth > 0 && (token_starts_directive(token, "else") ||
                                 token_starts_directive(token, "elif"))))
            return rest;
    }
}

void rewrite_insert_at_top(Rewrite *rewrite, const SourceFile *file, const char *lines) {
    const Token *first = tokens_of(file);
    const Token *code = file == rewrite->unit->file ? first : skip_include_guard(first);
    if (g_str_has_prefix(lines, "#include") && !path_is_cuda(rewrite->unit->file->path) &&
        file == rewrite->unit->file)
        code = skip_settings(code);
    edits_insert_above(rewrite->migration->edits, source_begin(code->range), lines);
}

// Any other file may be read without nvcc, and then must not gain its math overloads.
static const char *header_for(const Rule *rule, const SourceFile *file) {
    const bool is_runtime = strcmp(rule->out, "cutover/api.h") == 0 && path_is_cuda(file->path);
    return is_runtime ? "cutover/runtime.h" : rule->out;
}

// Whether the file includes the runtime itself, after nothing but standard headers.
static bool opens_with_runtime(const Unit *unit) {
    for (const Token *hash = tokens_of(unit->file);; hash = token_line_last(hash) + 1) {
        g_autofree char *header = token_included_header(hash);
        const Rule *rule = header ? rules_find_header(unit->rules, header) : NULL;
        if (rule && strcmp(header_for(rule, unit->file), "cutover/runtime.h") == 0)
            return true;
        if (!header || (!rule && unit->user_files->len > 1))
            return false;
    }
}

static bool tests_compiler(const Rewrite *rewrite) {
    for (unsigned i = 0; i < rewrite->tokens->len; i++) {
        g_autofree char *name = token_copy(rewrite->tokens->pdata[i]);
        const Rule *rule = rules_find(rewrite->unit->rules, name);
        if (rule && strcmp(rule->id, "compiler-macros") == 0)
            return true;
    }
    return false;
}

void rewrite_add_implicit_header(Rewrite *rewrite) {
    const Unit *unit = rewrite->unit;
    if (unit->command->language != LANGUAGE_CUDA)
        return;
    if (tests_compiler(rewrite))
        rewrite_insert_at_top(rewrite, unit->file, "#include <cutover/implicit.h>\n");
    else if (!opens_with_runtime(unit))
        rewrite_insert_at_top(rewrite, unit->file, "#include <cutover/runtime.h>\n");
}

// Several of a library's headers may become one of ours.
static bool repeats_line_above(const Rewrite *rewrite, const Rule *rule, const Token *hash) {
    const Token *above = hash[-1].in_directive ? token_line_first(hash - 1) : NULL;
    g_autofree char *header = above ? token_included_header(above) : NULL;
    const Rule *other = header ? rules_find_header(rewrite->unit->rules, header) : NULL;
    return other && !rule->from_user && above[2].range.file->text[above[2].range.begin] == '<' &&
           strcmp(other->out, rule->out) == 0;
}

static void apply_header_rule(Rewrite *rewrite, const Rule *rule, const Token *hash) {
    Edits *edits = rewrite->migration->edits;
    const Token *last = token_line_last(hash);
    SourceRange operand = {hash->range.file, hash[2].range.begin, last->range.end};
    SourceRange directive = {operand.file, hash->range.begin, operand.end};
    rewrite_note_use(rewrite, rule, source_begin(operand));
    if (!*rule->out || repeats_line_above(rewrite, rule, hash)) {
        edits_remove(edits, directive);
        return;
    }
    bool keeps_quotes = rule->from_user && operand.file->text[operand.begin] == '"';
    g_autofree char *text = strchr("<\"", *rule->out) ? g_strdup(rule->out)
                            : keeps_quotes
                                ? g_strdup_printf("\"%s\"", rule->out)
                                : g_strdup_printf("<%s>", header_for(rule, operand.file));
    g_autoptr(GString) lines = g_string_new(data_text(rule->item, "Prefix"));
    const char *postfix = data_text(rule->item, "Postfix");
    if (lines->len > 0 && !g_str_has_suffix(lines->str, "\n"))
        g_string_append_c(lines, '\n');
    edits_append_quote(lines, (SourceRange){operand.file, hash->range.begin, operand.begin});
    g_string_append_printf(lines, "%s\n%s", text, postfix ? postfix : "");
    edits_replace(edits, directive, g_strchomp(lines->str));
}

// An absolute path would go on naming the original, so it becomes relative.
static void follow_renamed_file(Rewrite *rewrite, const Token *hash, const char *header,
                                const SourceFile *included) {
    g_autofree char *renamed = names_host_file(included->path, rewrite->unit->settings);
    bool is_absolute = g_path_is_absolute(header) && hash[2].kind == TOKEN_LITERAL &&
                       unreached_content(included, rewrite->unit->rules) != CONTENT_NONE;
    if (!is_absolute && strcmp(renamed, included->path) == 0)
        return;
    g_autofree char *folder = g_path_get_dirname(hash->range.file->path);
    g_autofree char *way = is_absolute ? path_relative(renamed, folder) : g_strdup(header);
    g_autofree char *text =
        g_strdup_printf("\"%.*s%s\"", (int)(path_name(way) - way), way, path_name(renamed));
    SourceRange operand = {hash->range.file, hash[2].range.begin, token_line_last(hash)->range.end};
    edits_replace(rewrite->migration->edits, operand, text);
}

// Another library's header may have a name like one of NVIDIA's, as <CUnit/Basic.h> does.
static bool may_be_nvidias(const SourceFile *header) {
    return !header ||
           g_regex_match_simple("nvidia|cuda", header->text, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

// Where a library has stand-ins, the names that lack one are refused in place of its header.
static bool is_left_out(const Rewrite *rewrite, const char *header) {
    const Rule *library = stand_ins_library_of(rewrite->unit->rules, header);
    return library && (data_text(library->item, "Status") || rewrite_is_complete(rewrite));
}

static void rewrite_parsed_include(Rewrite *rewrite, CXCursor directive, const Token *hash) {
    const Unit *unit = rewrite->unit;
    g_autofree char *header = cursor_spelling(directive);
    const SourceFile *included = unit_source_file(unit, clang_getIncludedFile(directive));
    bool is_users = unit_is_user_file(unit, included);
    const Rule *rule = rules_find_header(unit->rules, header);
    const Rule *unsupported = rules_match(unit->rules, RULE_UNSUPPORTED, header);
    bool is_ours = included && path_inside(included->path, unit->declarations_folder);
    if (rule && (!is_users || rule->from_user)) {
        apply_header_rule(rewrite, rule, hash);
    } else if (is_users) {
        follow_renamed_file(rewrite, hash, header, included);
    } else if (!included && is_left_out(rewrite, header)) {
        if (unit->has_stand_ins_header)
            rewrite_insert_at_top(rewrite, hash->range.file, STAND_INS_INCLUDE);
        edits_remove(rewrite->migration->edits, (SourceRange){hash->range.file, hash->range.begin,
                                                              token_line_last(hash)->range.end});
        migration_add_use(rewrite->migration, source_begin(hash[2].range), header,
                          g_hash_table_size(unit->stand_ins) == 0);
    } else if (unsupported && included && data_text(unsupported->item, "Package")) {
        migration_add_use(rewrite->migration, source_begin(hash[2].range), header, true);
    } else if (unsupported && !is_ours && may_be_nvidias(included)) {
        rewrite_refuse_unsupported(rewrite, unsupported, header, source_begin(hash[2].range));
        rewrite->lacks_declarations = true;
    } else if (!included) {
        migration_refuse(rewrite->migration, source_begin(hash[2].range), "missing-header",
                         "cannot find '%s'; pass its folder with -I", header);
        rewrite->lacks_declarations = true;
    }
}

// The parse found our declarations, so the answer was yes, and it must stay yes.
static void rewrite_header_test(Rewrite *rewrite, const Token *token) {
    if (!token_is(token, "__has_include") || !token_is(token + 1, "(") ||
        token[2].kind != TOKEN_LITERAL || !token_is(token + 3, ")"))
        return;
    SourceRange quoted = token[2].range;
    g_autofree char *header = source_copy(
        (SourceRange){quoted.file, quoted.begin + 1, MAX(quoted.end - 1, quoted.begin + 1)});
    const Rule *rule = rules_find_header(rewrite->unit->rules, header);
    if (!rule || rule->from_user)
        return;
    g_autofree char *operand =
        g_strdup_printf("<%s>", *rule->out ? rule->out : "cutover/runtime.h");
    edits_replace(rewrite->migration->edits, quoted, operand);
    migration_add_use(rewrite->migration, source_begin(quoted), header, true);
}

// Whether an #if other than the file's guard is around it.
static bool is_conditional(SourceLocation location) {
    g_autoptr(GPtrArray) branches = branches_of(location.file);
    const Token *first = tokens_of(location.file), *token = token_at(location);
    for (unsigned i = 0; i < branches->len; i++) {
        const Branch *branch = branches->pdata[i];
        if (branch->body <= token && token < branch->end &&
            (branch->directive != first || skip_include_guard(first) == first))
            return true;
    }
    return false;
}

static bool is_refused_already(const Rewrite *rewrite, SourceLocation inclusion) {
    g_autofree char *header = token_included_header(token_line_first(token_at(inclusion)));
    const Rule *rule = header ? rules_match(rewrite->unit->rules, RULE_UNSUPPORTED, header) : NULL;
    return rule && !data_text(rule->item, "Package") && rewrite->lacks_declarations;
}

// System headers are not migrated, so one that includes CUDA's would be left behind. A library
// such as Eigen does that only under nvcc, and is plain C++ to the compiler of the output.
static void check_system_header(CXFile file, CXSourceLocation *stack, unsigned depth,
                                CXClientData data) {
    Rewrite *rewrite = data;
    const Unit *unit = rewrite->unit;
    if (depth < 2 || unit_origin(unit, stack[0]) != ORIGIN_SYSTEM ||
        unit_origin(unit, clang_getLocationForOffset(unit->host, file, 0)) != ORIGIN_DECLARATIONS)
        return;
    // Thrust's device system includes the runtime's headers under their own names.
    g_autofree char *path = string_take(clang_getFileName(file));
    if (g_str_has_prefix(path_inside(path, unit->declarations_folder), "cutover/"))
        return;
    const SourceLocation directive = unit_expansion(unit, stack[0]);
    const SourceFile *header = directive.file;
    if (header && unit->command->language == LANGUAGE_CUDA && is_conditional(directive))
        return;
    for (unsigned i = 1; header && i < depth; i++) {
        if (unit_origin(unit, stack[i]) != ORIGIN_USER)
            continue;
        SourceLocation location = unit_expansion(unit, stack[i]);
        if (is_refused_already(rewrite, location))
            return;
        migration_add_use(rewrite->migration, location, path_name(header->path), false);
        migration_refuse(
            rewrite->migration, location, "no-rule",
            "%s uses CUDA, but system headers are not migrated; pass its folder with -I",
            header->path);
        return;
    }
}

void rewrite_includes(Rewrite *rewrite) {
    g_autoptr(GHashTable) parsed = g_hash_table_new(NULL, NULL);
    const GArray *includes = rewrite->references->includes;
    for (unsigned i = 0; i < includes->len; i++) {
        CXCursor directive = g_array_index(includes, CXCursor, i);
        SourceLocation location = unit_expansion(rewrite->unit, clang_getCursorLocation(directive));
        const Token *hash = location.file ? token_at(location) : NULL;
        if (hash && token_starts_directive(hash, "include") && !hash[2].starts_line &&
            g_hash_table_add(parsed, (Token *)hash))
            rewrite_parsed_include(rewrite, directive, hash);
    }
    clang_getInclusions(rewrite->unit->host, check_system_header, rewrite);
    // The rest are in branches that the host side skipped.
    for (unsigned i = 0; i < rewrite->tokens->len; i++) {
        const Token *hash = rewrite->tokens->pdata[i];
        g_autofree char *header = token_included_header(hash);
        const Rule *rule = header ? rules_find_header(rewrite->unit->rules, header) : NULL;
        if (rule && !g_hash_table_contains(parsed, hash))
            apply_header_rule(rewrite, rule, hash);
        rewrite_header_test(rewrite, hash);
    }
}
