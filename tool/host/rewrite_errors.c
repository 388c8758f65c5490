// Turns parse errors into diagnostics. CUDA that we do not declare shows up as an undeclared name,
// and is reported as what it is. One cause gives one diagnostic, however many errors follow from
// it.
#include "host/rewrite.h"

#include "base/strings.h"
#include "parse/cursor.h"
#include "parse/stand_ins.h"

#include <string.h>

enum { PARSE_ERRORS_SHOWN = 20 };

const char *rewrite_advice(const Rule *unsupported) {
    return unsupported->note ? unsupported->note : "replace it, or map it with --rule-file";
}

void rewrite_refuse_unsupported(Rewrite *rewrite, const Rule *rule, const char *name,
                                SourceLocation location) {
    Migration *migration = rewrite->migration;
    const char *library = data_text(rule->item, "Library");
    const char *advice = rewrite_advice(rule);
    migration_add_use(migration, location, name, false);
    if (!library) {
        migration_refuse(migration, location, "no-rule", "there is no rule for '%s'; %s", name,
                         advice);
        return;
    }
    rewrite->lacks_declarations = true;
    g_autofree char *clause = g_strdup_printf("is part of %s,", library);
    const GPtrArray *earlier = diagnostics_sorted(migration->diagnostics);
    for (unsigned i = 0; i < earlier->len; i++)
        if (strstr(((const Diagnostic *)earlier->pdata[i])->message, clause))
            return;
    migration_refuse(migration, location, "unsupported-library", "'%s' %s " NOT_MIGRATED "; %s",
                     name, clause, advice);
}

bool rewrite_is_dropped_argument(const Rewrite *rewrite, SourceLocation location) {
    const Edit *edit = edits_covering(rewrite->migration->edits, location);
    g_autofree char *callee = edit ? token_copy(token_at(source_begin(edit->range))) : NULL;
    const Rule *rule = callee ? rules_find(rewrite->unit->rules, callee) : NULL;
    return rule && rule->from_user && rule->kind == RULE_API;
}

// Reports the error if it is about a CUDA name, and returns whether it is.
static bool explain_undeclared(Rewrite *rewrite, const ParseError *error, const char *name) {
    const RuleTable *rules = rewrite->unit->rules;
    const Rule *rule = rules_find(rules, name);
    if (rule)
        return rule->from_user;
    const Rule *unsupported = rules_match(rules, RULE_UNSUPPORTED, name);
    if (!unsupported)
        return false;
    if (rewrite_is_dropped_argument(rewrite, error->location))
        return true;
    if (rewrite->lacks_declarations || edits_cover(rewrite->migration->edits, error->location))
        migration_add_use(rewrite->migration, error->location, name, false);
    if (rewrite->lacks_declarations)
        return true;
    if (edits_cover(rewrite->migration->edits, error->location))
        diagnostics_report(rewrite->migration->diagnostics, SEVERITY_ERROR, error->location,
                           "no-rule", "there is no rule for '%s' in device code; replace it", name);
    else
        rewrite_refuse_unsupported(rewrite, unsupported, name, error->location);
    return true;
}

// rewrite_includes.c has dealt with missing headers, and gcc lets C call undeclared functions.
static bool is_harmless(const ParseError *error, const Rewrite *rewrite) {
    if (error->kind == FAULT_MISSING_HEADER)
        return unit_is_user_file(rewrite->unit, error->location.file) &&
               (error->side == SIDE_HOST ||
                stand_ins_library_of(rewrite->unit->rules, error->name));
    if (error->kind == FAULT_UNDECLARED_C_CALL)
        return !(error->name && rules_find(rewrite->unit->rules, error->name));
    // A launch becomes a call, whose name is not sought while its arguments depend on the template.
    const bool is_launched =
        error->location.file && token_opens_launch(token_at(error->location) + 1);
    return error->is_dormant && (error->kind != FAULT_UNDECLARED || is_launched);
}

// Device code is judged by the device's side, and only where something instantiates it.
static bool is_moot(const ParseError *error, const Rewrite *rewrite) {
    if (error->kind == FAULT_MISSING_HEADER)
        return false;
    if (error->side == SIDE_DEVICE)
        return error->is_dormant;
    return rewrite->unit->device && error->is_in_device_function &&
           edits_cover(rewrite->migration->edits, error->place);
}

bool rewrite_is_complete(const Rewrite *rewrite) {
    const GPtrArray *errors = rewrite->unit->errors;
    for (unsigned i = 0; i < errors->len; i++) {
        const ParseError *error = errors->pdata[i];
        if (!error->is_dynamic_parallelism && !is_moot(error, rewrite) &&
            !is_harmless(error, rewrite))
            return false;
    }
    return true;
}

static void report_parse_error(Rewrite *rewrite, const ParseError *error) {
    Migration *migration = rewrite->migration;
    bool is_users = unit_is_user_file(rewrite->unit, error->location.file);
    const Diagnostic *diagnostic =
        diagnostics_report(migration->diagnostics, SEVERITY_ERROR, error->location, "parse-error",
                           "%s", error->message);
    // An error in device code fails its kernels, and leaves the rest of the program working.
    if (error->side == SIDE_HOST && is_users && !edits_cover(migration->edits, error->location))
        edits_fail_build(migration->edits, diagnostic);
}

static char *line_key(SourceLocation location) {
    return g_strdup_printf("%p %u", (const void *)location.file,
                           location.file ? source_line(location) : 0);
}

static void report_parse_errors(Rewrite *rewrite) {
    const GPtrArray *errors = rewrite->unit->errors;
    g_autoptr(GHashTable) explained_lines = string_set_create();
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    for (unsigned i = 0; i < errors->len; i++) {
        ParseError *error = errors->pdata[i];
        const char *name = error->kind == FAULT_MISSING_HEADER ? NULL : error->name;
        if (is_moot(error, rewrite))
            continue;
        if (error->is_dynamic_parallelism ||
            (name && error->location.file && explain_undeclared(rewrite, error, name)))
            g_hash_table_add(explained_lines, line_key(error->location));
        else if (!is_harmless(error, rewrite))
            g_ptr_array_add(others, error);
    }
    unsigned shown = 0;
    for (unsigned i = 0; !rewrite->lacks_declarations && i < others->len; i++) {
        const ParseError *error = others->pdata[i];
        if (g_hash_table_add(explained_lines, line_key(error->location)) &&
            shown++ < PARSE_ERRORS_SHOWN)
            report_parse_error(rewrite, error);
    }
}

// In a template, a call is not looked up until it is instantiated, so it gives no parse error.
static void report_unresolved(Rewrite *rewrite, CXCursor reference) {
    const Unit *unit = rewrite->unit;
    g_autofree char *name = cursor_spelling(reference);
    SourceLocation location = unit_location(unit, clang_getCursorLocation(reference));
    const Rule *unsupported = rules_match(unit->rules, RULE_UNSUPPORTED, name);
    if (!unsupported || rules_find(unit->rules, name) || !location.file ||
        g_hash_table_contains(rewrite->references->contested, name) ||
        edits_cover(rewrite->migration->edits, location))
        return;
    migration_add_use(rewrite->migration, location, name, false);
    diagnostics_report(rewrite->migration->diagnostics, SEVERITY_WARNING, location, "no-rule",
                       "there is no rule for '%s', so a new instantiation of this template will "
                       "not build; %s",
                       name, rewrite_advice(unsupported));
}

static void report_device_only(Rewrite *rewrite, CXCursor reference) {
    const Unit *unit = rewrite->unit;
    const Edits *edits = rewrite->migration->edits;
    CXSourceLocation place = clang_getCursorLocation(reference);
    SourceLocation location = unit_location(unit, place);
    if (reference.kind == CXCursor_NamespaceRef || !location.file || edits_cover(edits, location) ||
        edits_cover(edits, unit_expansion(unit, place)) ||
        edits_cover(edits, unit_spelling(unit, place)))
        return;
    g_autofree char *name = cursor_qualified_name(clang_getCursorReferenced(reference));
    if (string_is_any(name, "threadIdx", "blockIdx", "blockDim", "gridDim"))
        return; // cutover/kernels.h declares them.
    migration_refuse(rewrite->migration, location, "device-only",
                     "'%s' exists only in kernels; move this use into device code", name);
}

static bool is_echo(const Rewrite *rewrite, const Diagnostic *diagnostic, GHashTable *said) {
    if (rewrite->lacks_declarations &&
        string_is_any(diagnostic->name, "device-damaged", "kernel-missing"))
        return true;
    return strstr(diagnostic->message, NOT_MIGRATED) &&
           !g_hash_table_add(said, g_strdup(diagnostic->message));
}

// The device compiler has reported each kernel that fails, whatever the cause.
static void remove_echoes(Rewrite *rewrite) {
    Diagnostics *diagnostics = rewrite->migration->diagnostics;
    g_autoptr(GHashTable) said = string_set_create();
    const GPtrArray *list = diagnostics_sorted(diagnostics);
    for (unsigned i = 0; i < list->len;) {
        if (is_echo(rewrite, list->pdata[i], said))
            diagnostics_remove(diagnostics, list->pdata[i]);
        else
            i++;
    }
}

static void report_dynamic_parallelism(Rewrite *rewrite) {
    const GPtrArray *errors = rewrite->unit->errors;
    for (unsigned i = 0; i < errors->len; i++) {
        const ParseError *error = errors->pdata[i];
        if (error->is_dynamic_parallelism) {
            diagnostics_report(rewrite->migration->diagnostics, SEVERITY_ERROR, error->location,
                               "dynamic-parallelism", DYNAMIC_PARALLELISM_MESSAGE);
            return;
        }
    }
}

void rewrite_report_errors(Rewrite *rewrite) {
    const References *references = rewrite->references;
    report_parse_errors(rewrite);
    report_dynamic_parallelism(rewrite);
    remove_echoes(rewrite);
    for (unsigned i = 0; !rewrite->lacks_declarations && i < references->unresolved->len; i++)
        report_unresolved(rewrite, g_array_index(references->unresolved, CXCursor, i));
    for (unsigned i = 0; !rewrite->lacks_declarations && i < references->device_only->len; i++)
        report_device_only(rewrite, g_array_index(references->device_only, CXCursor, i));
}
