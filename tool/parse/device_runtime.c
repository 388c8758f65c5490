// Matches the wording of clang 22's errors, which have no stable names.
#include "parse/device_runtime.h"

#include "parse/cursor.h"

static const char launch[] =
    "^kernel launch from __device__|^use of undeclared identifier 'cuda(Stream(FireAndForget|"
    "TailLaunch|Graph(FireAndForget|TailLaunch))|LaunchDevice|GetParameterBuffer)";
static const char runtime_call[] =
    "^(?:no matching function for call to|reference to __host__ function) '(cuda[A-Z]\\w*)";
static const char wrong_side[] = "__host__ function (from|'.*' in) __(host__ __)?(device|global)__";

static bool says(CXDiagnostic diagnostic, const char *pattern) {
    g_autofree char *message = string_take(clang_getDiagnosticSpelling(diagnostic));
    return g_regex_match_simple(pattern, message, G_REGEX_RAW, 0);
}

static bool names_runtime_function(const RuleTable *rules, CXDiagnostic error) {
    g_autofree char *message = string_take(clang_getDiagnosticSpelling(error));
    g_auto(GStrv) parts = g_regex_split_simple(runtime_call, message, G_REGEX_RAW, 0);
    return g_strv_length(parts) > 1 && rules_find(rules, parts[1]);
}

bool device_runtime_causes(const RuleTable *rules, CXDiagnostic error) {
    if (!names_runtime_function(rules, error))
        return says(error, launch);
    CXDiagnosticSet notes = clang_getChildDiagnostics(error);
    for (unsigned i = 0; i < clang_getNumDiagnosticsInSet(notes); i++)
        if (says(clang_getDiagnosticInSet(notes, i), wrong_side))
            return true;
    return says(error, wrong_side);
}
