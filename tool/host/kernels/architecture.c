// Removes the #if branches that only the device side takes. Host compilers never define
// __CUDA_ARCH__, so a condition that follows from that alone is decided here, from its tokens.
#include "host/kernels/context.h"

#include <stdlib.h>

static const char architecture_macro[] = "__CUDA_ARCH__";

typedef enum Truth { TRUTH_FALSE, TRUTH_TRUE, TRUTH_UNKNOWN } Truth;

static Truth negate(Truth truth) { return truth == TRUTH_UNKNOWN ? truth : (Truth)!truth; }

// The first of two `symbol`s in a row, outside parentheses; or NULL. With `doubled` false, one.
static const Token *find_operator(const Token *first, const Token *last, const char *symbol,
                                  bool doubled) {
    for (const Token *token = first; token && token < last; token++) {
        if (token_is(token, symbol) && (!doubled || token_is(token + 1, symbol)))
            return token;
        if (token_is(token, "(") && !(token = token_closing(token)))
            break;
    }
    return NULL;
}

// `0 relation number`, for the tokens after the macro's name.
static Truth compare_with_zero(const Token *relation, const Token *number) {
    if (number->kind != TOKEN_NUMBER ||
        strtol(number->range.file->text + number->range.begin, NULL, 0) <= 0)
        return TRUTH_UNKNOWN;
    if (number - relation != 1 && (number - relation != 2 || !token_is(relation + 1, "=")))
        return TRUTH_UNKNOWN;
    if (token_is(relation, ">") || token_is(relation, "="))
        return TRUTH_FALSE;
    return token_is(relation, "<") || token_is(relation, "!") ? TRUTH_TRUE : TRUTH_UNKNOWN;
}

static bool is_parenthesized(const Token *first, const Token *last) {
    return token_is(first, "(") && token_closing(first) == last;
}

static bool is_definedness_test(const Token *first, const Token *last) {
    return token_is(first, "defined") &&
           (last - first == 1 || (last - first == 3 && is_parenthesized(first + 1, last)));
}

static Truth evaluate(const Token *first, const Token *last, int depth) {
    if (first > last || depth > 64 || find_operator(first, last, "?", false))
        return TRUTH_UNKNOWN;
    const Token *either = find_operator(first, last, "|", true);
    const Token *split = either ? either : find_operator(first, last, "&", true);
    if (split) {
        Truth deciding = either ? TRUTH_TRUE : TRUTH_FALSE;
        Truth left = evaluate(first, split - 1, depth + 1);
        Truth right = evaluate(split + 2, last, depth + 1);
        return left == deciding || right == deciding ? deciding
               : left == right                       ? left
                                                     : TRUTH_UNKNOWN;
    }
    if (is_parenthesized(first, last))
        return evaluate(first + 1, last - 1, depth + 1);
    if (token_is(first, "!") && (first + 1 == last || is_parenthesized(first + 1, last) ||
                                 is_definedness_test(first + 1, last)))
        return negate(evaluate(first + 1, last, depth + 1));
    if (is_definedness_test(first, last))
        first = last = last - first == 1 ? last : last - 1;
    if (!token_is(first, architecture_macro))
        return TRUTH_UNKNOWN;
    return first == last ? TRUTH_FALSE : compare_with_zero(first + 1, last);
}

static Truth truth_of_branch(const Token *hash) {
    if (token_starts_directive(hash, "else"))
        return TRUTH_TRUE;
    Truth truth = evaluate(hash + 2, token_line_last(hash), 0);
    return token_starts_directive(hash, "ifndef") ? negate(truth) : truth;
}

const Token *branch_end(const Token *hash) {
    int depth = 0;
    for (const Token *token = hash + 1; token->kind != TOKEN_END; token++) {
        bool ends = token_starts_directive(token, "endif");
        if (depth == 0 && (ends || token_starts_directive(token, "else") ||
                           token_starts_directive(token, "elif")))
            return token;
        depth += token_opens_conditional(token) - ends;
    }
    return NULL;
}

static unsigned line_start(const Token *token) {
    return source_line_range(source_begin(token->range)).begin;
}

// Where the line after a directive starts.
static unsigned next_line_start(const Token *hash) {
    const SourceFile *file = hash->range.file;
    const Token *last = token_line_last(hash);
    SourceRange line = source_line_range(source_begin(last->range));
    // A comment that starts on the directive's line may run past it.
    const char *comment =
        g_strstr_len(file->text + last->range.end, line.end - last->range.end, "/*");
    const char *close = comment ? strstr(comment, "*/") : NULL;
    const char *newline = strchr(close ? close : file->text + line.end, '\n');
    return newline ? (unsigned)(newline + 1 - file->text) : file->length;
}

static void remove_lines(KernelContext *context, const SourceFile *file, unsigned begin,
                         unsigned end) {
    if (begin < end)
        edits_replace(context->edits, (SourceRange){file, begin, end}, "");
}

// Keeps at most the one branch that the host takes, without its directives. If that depends on
// other macros too, the directives stay, and only the device's branches are emptied.
static void migrate_conditional(KernelContext *context, const Token *opening) {
    const Token *taken = NULL, *closing = opening;
    bool is_decided = true;
    for (; closing && !token_starts_directive(closing, "endif"); closing = branch_end(closing)) {
        Truth truth = truth_of_branch(closing);
        is_decided &= taken || truth != TRUTH_UNKNOWN;
        if (!taken && truth == TRUTH_TRUE)
            taken = closing;
    }
    if (!closing)
        return;

    const SourceFile *file = opening->range.file;
    if (!is_decided) {
        for (const Token *branch = opening; branch != closing; branch = branch_end(branch))
            if (truth_of_branch(branch) == TRUTH_FALSE || (taken && branch > taken))
                remove_lines(context, file, next_line_start(branch),
                             line_start(branch_end(branch)));
    } else if (taken) {
        remove_lines(context, file, line_start(opening), next_line_start(taken));
        remove_lines(context, file, line_start(branch_end(taken)), next_line_start(closing));
    } else {
        remove_lines(context, file, line_start(opening), next_line_start(closing));
    }
}

// An editor's shim may define the macro, and then nothing follows from its name.
static bool is_defined_by_user(const KernelContext *context) {
    return g_hash_table_contains(context->macros, architecture_macro);
}

void architecture_remove_branches(KernelContext *context) {
    const GPtrArray *files = context->unit->user_files;
    for (unsigned i = 0; i < files->len && !is_defined_by_user(context); i++) {
        const SourceFile *file = g_ptr_array_index(files, i);
        if (!strstr(file->text, architecture_macro))
            continue;
        for (const Token *token = tokens_of(file); token->kind != TOKEN_END; token++)
            if (token_opens_conditional(token))
                migrate_conditional(context, token);
    }
}
