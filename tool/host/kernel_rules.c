// clang reads a copy of each file, in which every use is the name of a macro, padded to the same
// length. The macro gives the rule's Out, and moves the arguments of a call. So no offset changes.
#include "host/kernel_rules.h"

#include "base/process.h"
#include "base/strings.h"
#include "host/rewrite.h"
#include "parse/cursor.h"

#include <string.h>

typedef struct Mention {
    const Rule *rule;
    const Token *first, *last;
} Mention;

typedef struct Copies {
    const Unit *unit;
    GPtrArray *rules;  // Of Rule: those that device code uses. Each has a macro.
    GHashTable *texts; // From a SourceFile to its copy.
} Copies;

static bool is_mapped_in_kernels(const Rule *rule) {
    return rule && rule->from_user && rule->out && rule->kind <= RULE_CLASS;
}

static bool is_in_device_code(const References *references, const Token *token) {
    for (unsigned i = 0; i < references->device_code->len; i++)
        if (source_contains(g_array_index(references->device_code, SourceRange, i),
                            source_begin(token->range)))
            return true;
    return false;
}

static bool may_be_replaced(const Token *token) {
    const Token *hash = token->in_directive ? token_line_first(token) : NULL;
    return token->kind == TOKEN_IDENTIFIER && !token_is(token - 1, "##") &&
           !token_is(token + 1, "##") &&
           (!hash || (token_starts_directive(hash, "define") && token > hash + 2));
}

// CUDA's own names are spelled for kernels by intrinsic rules.
static void find_mentions(Rewrite *rewrite, const SourceFile *file, GArray *mentions,
                          GPtrArray *rules) {
    for (const Token *token = tokens_of(file); token->kind != TOKEN_END; token++) {
        const Site *site = g_hash_table_lookup(rewrite->references->sites, token);
        if (!may_be_replaced(token) || (site && site->is_declared_by_cuda))
            continue;
        Mention mention = {.last = token};
        mention.rule = rewrite_rule_at(rewrite, token, &mention.first);
        if (!is_mapped_in_kernels(mention.rule) ||
            !rewrite_call_suits(rewrite, mention.rule, token))
            continue;
        g_array_append_val(mentions, mention);
        if (((site && site->in_device_code) || is_in_device_code(rewrite->references, token)) &&
            !g_ptr_array_find(rules, mention.rule, NULL))
            g_ptr_array_add(rules, (Rule *)mention.rule);
    }
}

// The class would be replaced and its member not, so a kernel might read another than the host.
static void refuse_members(const Unit *unit, const References *references) {
    for (unsigned i = 0; i < references->members->len; i++) {
        const MemberUse *use = &g_array_index(references->members, MemberUse, i);
        const SourceLocation place = unit_location(unit, clang_getCursorLocation(use->cursor));
        if (is_mapped_in_kernels(use->rule) && unit_is_user_file(unit, place.file) &&
            is_in_device_code(references, token_at(place)))
            diagnostics_report(unit->diagnostics, SEVERITY_ERROR, place, "rule-mismatch",
                               "the rule for the member '%s' of '%s' cannot be applied in device "
                               "code; use a function, and give that a rule",
                               data_text(use->mapping, "In"), use->rule->in);
    }
}

// The names are short, so that they fit: $, $a, $b and so on.
static char *macro_name(unsigned index) {
    GString *name = g_string_new("$");
    for (; index > 0; index = (index - 1) / 26)
        g_string_append_c(name, (char)('a' + (index - 1) % 26));
    return g_string_free(name, false);
}

static void replace_mention(const Copies *copies, const Mention *mention) {
    unsigned index;
    if (!g_ptr_array_find(copies->rules, mention->rule, &index))
        return;
    const SourceFile *file = mention->last->range.file;
    if (!g_hash_table_contains(copies->texts, file))
        g_hash_table_insert(copies->texts, (void *)file, g_memdup2(file->text, file->length + 1));
    char *text = g_hash_table_lookup(copies->texts, file);
    for (const Token *token = mention->first; token <= mention->last; token++)
        memset(text + token->range.begin, ' ', token->range.end - token->range.begin);
    g_autofree char *name = macro_name(index);
    char *place = text + mention->first->range.begin;
    // `return::f` has no room before it, and a one-letter name may have none after it.
    place += token_is(mention->first, "::");
    if (strspn(place, " ") >= strlen(name) &&
        place + strlen(name) <= text + mention->last->range.end)
        memcpy(place, name, strlen(name)); // NOLINT(bugprone-not-null-terminated-result)
    else
        diagnostics_report(copies->unit->diagnostics, SEVERITY_ERROR,
                           source_begin(mention->last->range), "rule-mismatch",
                           "the name '%s' is too short for a rule to replace it in kernels",
                           mention->rule->in);
}

static char *macro_definition(const Rule *rule, unsigned index) {
    g_autoptr(GString) body = g_string_new(rule->out);
    g_string_replace(body, "$deref(", "*(", 0);
    g_string_replace(body, "$addr_of(", "&(", 0);
    g_string_replace(body, "$type_name_of(", "__typeof__(", 0);
    g_autoptr(GRegex) argument = g_regex_new("\\$\\d+", G_REGEX_RAW, 0, NULL);
    g_autofree char *out = g_regex_replace(argument, body->str, -1, 0, "(\\0)", 0, NULL);
    g_autofree char *name = macro_name(index);
    GString *flag = g_string_append(g_string_new("-D"), name);
    if (rewrite_is_call(rule)) {
        guint64 count = 0;
        for (const char *mark = out; (mark = strchr(mark, '$')); mark++)
            count = MAX(count, g_ascii_strtoull(mark + 1, NULL, 10));
        g_string_append_c(flag, '(');
        for (unsigned i = 1; i <= MIN(count, G_MAXUINT8); i++)
            g_string_append_printf(flag, "$%u,", i);
        g_string_append(flag, "...)");
    }
    g_string_append_printf(flag, "=%s", out);
    return g_string_free(flag, false);
}

// A header that cannot be found yet leaves its names undeclared, and the kernels say so.
static void add_include(CompileCommand *command, const char *header) {
    g_autofree char *name = g_strstrip(g_strdelimit(g_strdup(header), "<>\"", ' '));
    g_autoptr(GPtrArray) folders = compile_command_folders(command, command->path);
    for (unsigned i = 0; i < folders->len; i++) {
        g_autofree char *path = g_build_filename(folders->pdata[i], name, NULL);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
            if (!strings_contain(command->parser_flags, path))
                strings_add(command->parser_flags, "-include", path);
            return;
        }
    }
}

// What the migrated file will include for the rules, and in place of the headers that they map.
static void add_includes(const Copies *copies, const References *references,
                         CompileCommand *command) {
    for (unsigned i = 0; i < copies->rules->len; i++) {
        const Data *headers = data_get(((const Rule *)copies->rules->pdata[i])->item, "Includes");
        for (unsigned j = 0; j < data_count(headers); j++)
            add_include(command, data_at(headers, j)->text);
    }
    for (unsigned i = 0; i < references->includes->len; i++) {
        g_autofree char *name = cursor_spelling(g_array_index(references->includes, CXCursor, i));
        const Rule *rule = rules_find_header(copies->unit->rules, name);
        if (rule && rule->from_user && rule->out)
            add_include(command, rule->out);
    }
}

static bool add_flags(const Copies *copies, const char *scratch, GPtrArray *flags, GError **error) {
    for (unsigned i = 0; i < copies->rules->len; i++)
        g_ptr_array_add(flags, macro_definition(copies->rules->pdata[i], i));
    GHashTableIter entries;
    g_hash_table_iter_init(&entries, copies->texts);
    for (void *key, *text; g_hash_table_iter_next(&entries, &key, &text);) {
        const SourceFile *file = key;
        g_autofree char *copy = g_strdup_printf("%s/%u", scratch, flags->len);
        g_autofree char *pair = g_strconcat(file->path, ";", copy, NULL);
        strings_add(flags, "-Xclang", "-remap-file", "-Xclang", pair);
        if (!g_file_set_contents(copy, text, file->length, error))
            return false;
    }
    return true;
}

static Unit *parse_copies(const Copies *copies, const References *references) {
    const Unit *unit = copies->unit;
    g_autoptr(CompileCommand) command = compile_command_for(unit->command, unit->command->path);
    add_includes(copies, references, command);
    g_autoptr(GError) error = NULL;
    g_autoptr(ScratchFolder) scratch = scratch_folder_create(&error);
    UnitContext context = {unit->settings, unit->rules, unit->sources, unit->diagnostics};
    Unit *ruled = scratch && add_flags(copies, scratch, command->parser_flags, &error)
                      ? unit_parse(&context, command)
                      : NULL;
    if (ruled)
        ruled->command = unit->command;
    else
        diagnostics_report(unit->diagnostics, SEVERITY_ERROR, (SourceLocation){unit->file, 0},
                           "rule-mismatch", "your rules could not be applied to the kernels: %s",
                           error ? error->message : "clang refused an Out");
    return ruled;
}

static bool has_rules_for_kernels(const RuleTable *table) {
    const GPtrArray *rules = rules_all(table);
    for (unsigned i = 0; i < rules->len; i++)
        if (is_mapped_in_kernels(rules->pdata[i]))
            return true;
    return false;
}

Unit *kernel_rules_apply(const Unit *unit) {
    if (!unit->device || !has_rules_for_kernels(unit->rules))
        return NULL;
    g_autoptr(References) references = references_find(unit, unit->device);
    refuse_members(unit, references);
    Rewrite rewrite = {.unit = unit, .references = references};
    g_autoptr(GArray) mentions = g_array_new(false, false, sizeof(Mention));
    g_autoptr(GPtrArray) rules = g_ptr_array_new();
    for (unsigned i = 0; i < unit->user_files->len; i++)
        find_mentions(&rewrite, unit->user_files->pdata[i], mentions, rules);
    g_autoptr(GHashTable) texts = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    Copies copies = {unit, rules, texts};
    for (unsigned i = 0; i < mentions->len; i++)
        replace_mention(&copies, &g_array_index(mentions, Mention, i));
    return rules->len > 0 ? parse_copies(&copies, references) : NULL;
}

Unit *kernel_rules_parse(const UnitContext *context, const CompileCommand *command) {
    g_autoptr(Unit) unit = unit_parse(context, command);
    Unit *ruled = unit ? kernel_rules_apply(unit) : NULL;
    return ruled ? ruled : g_steal_pointer(&unit);
}
