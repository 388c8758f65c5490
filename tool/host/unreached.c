// Finds the CUDA in branches that were never parsed, by their tokens alone.
#include "host/unreached.h"

static bool has_rule(const Token *token, const void *rules) {
    g_autofree char *name = token_copy(token);
    const Rule *rule = token->kind == TOKEN_IDENTIFIER ? rules_find(rules, name) : NULL;
    return rule && rule->kind != RULE_DISABLE;
}

static bool is_named(const Token *token, const void *name) { return token_is(token, name); }

static bool is_kernel_syntax(const Token *token) {
    bool is_defined = token_is(token - 1, "define") && token->in_directive;
    return token_opens_launch(token) ||
           (!is_defined && (token_is(token, "__global__") || token_is(token, "__constant__") ||
                            (token_is(token, "__device__") && !token->in_directive)));
}

static bool includes_cuda(const Token *token, const RuleTable *rules) {
    g_autofree char *header = token_included_header(token);
    return header &&
           (rules_find_header(rules, header) || rules_match(rules, RULE_UNSUPPORTED, header));
}

CudaContent unreached_content(const SourceFile *file, const RuleTable *rules) {
    CudaContent content = CONTENT_NONE;
    for (const Token *token = tokens_of(file); token->kind != TOKEN_END; token++) {
        if (is_kernel_syntax(token))
            return CONTENT_KERNELS;
        if (has_rule(token, rules) || includes_cuda(token, rules))
            content = CONTENT_NAMES;
    }
    return content;
}

static bool is_switched_off(const Branch *branch) {
    const Token *condition = branch->directive + 2;
    if (condition + 1 == branch->body && (token_is(condition, "0") || token_is(condition, "false")))
        return true;
    for (const Branch *earlier = branch->previous; earlier; earlier = earlier->previous)
        if (earlier->directive + 3 == earlier->body && token_is(earlier->directive + 2, "1"))
            return true;
    return false;
}

// The parser is clang, and the output is usually built by gcc.
static bool is_set_by_toolchain(const Token *token, const void *rules) {
    return has_rule(token, rules) || token_is(token, "__clang__") || token_is(token, "__GNUC__") ||
           token_is(token, "__CUDA__");
}

bool unreached_is_renamed(const Branch *branch, const RuleTable *rules) {
    if (!branch_depends_on(branch, is_set_by_toolchain, rules))
        return false;
    for (const Token *token = branch->body; token < branch->end; token++)
        if (is_kernel_syntax(token))
            return false;
    return true;
}

// A flag that reaches the branch, where one macro decides it. Otherwise NULL.
static char *flag_for(const Branch *branch) {
    bool is_else = token_is(branch->directive + 1, "else");
    const Branch *tested = is_else ? branch->previous : branch;
    bool wants_macro = is_else == token_is(tested->directive + 1, "ifndef");
    g_autofree char *macro = NULL, *value = NULL;
    for (const Token *token = tested->directive + 2; token < tested->body; token++) {
        if (token_is(token, "!") && !macro)
            wants_macro = !wants_macro;
        else if (token->kind == TOKEN_NUMBER && macro && !value && token_is(token - 1, "=") &&
                 !token_is(token - 2, "!") && !is_else)
            value = token_copy(token);
        else if (token->kind == TOKEN_IDENTIFIER && !macro && !token_is(token, "defined"))
            macro = token_copy(token);
        else if (token->kind != TOKEN_PUNCTUATION && !token_is(token, "defined"))
            return NULL;
    }
    return macro ? g_strconcat(wants_macro ? "-D" : "-U", macro, value ? "=" : "", value, NULL)
                 : NULL;
}

static bool names_other_back_end(const Token *token, const void *unused G_GNUC_UNUSED) {
    g_autofree char *name = token_copy(token);
    return token->kind == TOKEN_IDENTIFIER &&
           g_regex_match_simple(
               "(?i)(^|_)(HIP(CC|BLAS)?|ROC[MW]\\w*|AMD\\w*|[CR]DNA\\d?|GCN|gfx\\d\\w*|MUSA|"
               "SYCL|DPCPP|METAL|VULKAN|ARM\\d*|aarch64|NEON|riscv|powerpc\\d*|"
               "WIN(32|64)|MSC|APPLE)(_|$)",
               name, G_REGEX_RAW, 0);
}

// A branch in device code has left the host file, and the kernels' own assertions guard it.
static void guard_branch(Migration *whole, const Branch *branch, const Token *cuda,
                         Diagnostics *warnings) {
    g_autofree char *flag = flag_for(branch);
    g_autofree char *message = g_strdup_printf(
        "no configuration reaches this branch, so it was not migrated; add --variant %s",
        flag ? flag : "with flags that reach it");
    SourceLocation location = source_begin(branch->directive->range);
    const Diagnostic *diagnostic =
        diagnostics_report(warnings, SEVERITY_WARNING, location, "unreached-branch", "%s", message);
    g_autofree char *summary = diagnostic_summary(diagnostic);
    g_autofree char *error_line = edits_error_line(summary);
    if (!edits_cover(whole->edits, source_begin(cuda->range)))
        edits_insert_above(whole->edits, source_begin(branch->body->range), error_line);
}

static const Token *find_cuda(const Migration *whole, const Branch *branch,
                              const RuleTable *rules) {
    if (branch->body < branch->end && edits_cover(whole->edits, source_begin(branch->body->range)))
        return branch->body;
    for (const Token *token = branch->body; token < branch->end; token++)
        if (is_kernel_syntax(token) || has_rule(token, rules) || includes_cuda(token, rules))
            return token;
    return NULL;
}

static void guard_file(Migration *whole, const SourceFile *file, GHashTable *reached,
                       const RuleTable *rules, Diagnostics *warnings, Diagnostics *foreign) {
    g_autoptr(GPtrArray) branches = branches_of(file);
    const Token *settled = tokens_of(file);
    for (unsigned i = 0; i < branches->len; i++) {
        const Branch *branch = branches->pdata[i];
        if (branch->directive < settled || g_hash_table_contains(reached, branch->directive) ||
            unreached_is_renamed(branch, rules))
            continue;
        settled = branch->end;
        if (is_switched_off(branch) || branch_depends_on(branch, is_named, "__CUDA_ARCH__"))
            continue;
        const Token *cuda = find_cuda(whole, branch, rules);
        if (cuda)
            guard_branch(whole, branch, cuda,
                         branch_depends_on(branch, names_other_back_end, NULL) ? foreign
                                                                               : warnings);
    }
}

void unreached_guard(Migration *whole, const RuleTable *rules, Diagnostics *warnings) {
    g_autoptr(GHashTable) reached = branches_directive_set(whole->reached);
    g_autoptr(Diagnostics) foreign = diagnostics_create();
    for (unsigned i = 0; i < whole->files->len; i++)
        guard_file(whole, whole->files->pdata[i], reached, rules, warnings, foreign);
    const unsigned count = diagnostics_count(foreign, SEVERITY_WARNING);
    if (count > 0)
        diagnostics_report(warnings, SEVERITY_WARNING, (SourceLocation){0}, "unreached-branch",
                           "branches for other back ends or systems were not migrated, and each "
                           "has an #error: %u in all",
                           count);
}
