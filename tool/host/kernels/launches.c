// Rewrites kernel<<<grid, block>>>(arguments) as CTO_LAUNCH(kernel, grid, block)(arguments).
//
// This works on tokens as they are written, so it reaches macro definitions and templates that no
// unit instantiates. Only the brackets change; the kernel and the configuration stay in place.
#include "host/kernels/context.h"

typedef struct Launches {
    KernelContext *context;
    GHashTable *configuration_macros; // The names of macros that stand for a whole <<<...>>>.
    GArray *skipped;                  // Of SourceRange: the branches that the parse left out.
} Launches;

static bool is_triple(const Token *token, const char *bracket) {
    return token_is(token, bracket) && token_is(token + 1, bracket) && token_is(token + 2, bracket);
}

static bool opens_configuration(const Token *token) {
    return is_triple(token, "<") && !token_is(token - 1, "operator") && !token_is(token - 1, "<") &&
           !token_is(token + 3, "<");
}

// The first > of the closing three. More in a row close template arguments before them.
static const Token *configuration_close(const Token *open) {
    for (const Token *token = open + 3; token->kind != TOKEN_END; token++) {
        if ((open->in_directive && token->starts_line) || token_is(token, ";"))
            break;
        if (is_triple(token, ">") && !token_is(token + 3, ">"))
            return token;
        bool opens = token_is(token, "(") || token_is(token, "[") || token_is(token, "{");
        if (opens && !(token = token_closing(token)))
            break;
    }
    return NULL;
}

// The token before the first that code may use: on a #define line, the end of the macro's head.
static const Token *code_limit(const Token *token) {
    if (!token->in_directive)
        return NULL;
    const Token *name = token_line_first(token) + 2;
    bool has_parameters = token_is(name + 1, "(") && name[1].range.begin == name->range.end;
    return has_parameters && token_closing(name + 1) ? token_closing(name + 1) : name;
}

static bool is_usable(const Token *token, const Token *limit) {
    return token && token->kind != TOKEN_END && (limit ? token > limit : !token->in_directive);
}

static bool is_name(const Token *token, const Token *limit) {
    static const char *const keywords[] = {"if",   "else",   "for",       "while", "do",
                                           "case", "return", "constexpr", "switch"};
    for (size_t i = 0; i < G_N_ELEMENTS(keywords); i++)
        if (token_is(token, keywords[i]))
            return false;
    return is_usable(token, limit) && (token->kind == TOKEN_IDENTIFIER ||
                                       (token->kind == TOKEN_NUMBER && token_is(token - 1, "##")));
}

static const Token *template_opening(const Token *close, const Token *limit) {
    int depth = 0;
    for (const Token *token = close; is_usable(token, limit) && !token_is(token, ";"); token--) {
        if ((token_is(token, ")") || token_is(token, "]")) && !(token = token_opening(token)))
            break;
        bool is_comparison = token_is(token + 1, "=");
        depth += is_comparison ? 0 : token_is(token, ">") - token_is(token, "<");
        if (depth == 0)
            return token;
    }
    return NULL;
}

// Whether a ) closes the condition of an if or a loop, or is a cast to void.
static bool ends_statement_head(const Token *token, const Token *limit) {
    const Token *open = token_is(token, ")") ? token_opening(token) : NULL;
    return open && ((open[-1].kind == TOKEN_IDENTIFIER && is_usable(open - 1, limit) &&
                     !is_name(open - 1, limit)) ||
                    token_is(open + 1, "void"));
}

static bool ends_operand(const Token *token, const Token *limit) {
    return is_name(token, limit) ||
           (is_usable(token, limit) && !ends_statement_head(token, limit) &&
            (token_is(token, ")") || token_is(token, "]") || token_is(token, ">")));
}

// The first token of the postfix expression that ends with `last`, or NULL.
static const Token *callee_start(const Token *last, const Token *limit) {
    while (ends_operand(last, limit)) {
        const Token *first = last;
        if (!is_name(last, limit)) {
            first = token_is(last, ">") ? template_opening(last, limit) : token_opening(last);
            if (!is_usable(first, limit))
                return NULL;
            if (!ends_operand(first - 1, limit))
                return first;
            last = first - 1;
            continue;
        }
        const Token *joint = token_is(first - 1, "template") ? first - 2 : first - 1;
        if (!is_usable(joint, limit) || !(token_is(joint, "::") || token_is(joint, ".") ||
                                          token_is(joint, "->") || token_is(joint, "##")))
            return first;
        if (token_is(joint, "::") && (!ends_operand(joint - 1, limit) || token_is(joint - 1, ")")))
            return joint;
        last = joint - 1;
    }
    return NULL;
}

// CTO_LAUNCH would take a bare comma, or one that a macro's argument brings, as a separator.
static bool needs_parentheses(const Token *first, const Token *last, const Token *limit) {
    for (const Token *token = first; token <= last; token++) {
        if (token_is(token, ",") || token_is(token, "__VA_ARGS__"))
            return true;
        if (token_is(token, "("))
            token = token_closing(token);
    }
    g_autofree char *name = token_copy(first);
    bool has_parameters = limit && token_is(limit, ")");
    for (const Token *token = has_parameters ? token_opening(limit) : NULL;
         token && first == last && token < limit; token++)
        if (token_is(token, name))
            return true;
    return false;
}

// Widens a range over the blanks beside it on its line.
static SourceRange with_blanks(SourceRange range, bool before, bool after) {
    const char *text = range.file->text;
    unsigned begin = range.begin;
    while (before && begin && (text[begin - 1] == ' ' || text[begin - 1] == '\t'))
        begin--;
    if (begin && text[begin - 1] != '\n')
        range.begin = begin;
    range.end += after ? strspn(text + range.end, " \t") : 0;
    return range;
}

static void refuse(const Launches *launches, const Token *token) {
    for (unsigned i = 0; i < launches->skipped->len; i++)
        if (source_contains(g_array_index(launches->skipped, SourceRange, i),
                            source_begin(token->range)))
            return;
    if (!edits_cover(launches->context->edits, source_begin(token->range)))
        migration_refuse(launches->context->migration, source_begin(token->range), "launch-syntax",
                         "this launch is split over macros in a way that cannot be rewritten; "
                         "write the kernel and its <<<...>>> in one place");
}

// Puts the call's head around the kernel that stands before `configuration`.
static bool wrap_callee(const Launches *launches, const Token *configuration) {
    const Token *limit = code_limit(configuration), *last = configuration - 1;
    const Token *first = callee_start(last, limit);
    if (!first) {
        refuse(launches, configuration);
        return false;
    }
    bool parentheses = needs_parentheses(first, last, limit);
    Edits *edits = launches->context->edits;
    edits_insert(edits, source_begin(first->range), parentheses ? "CTO_LAUNCH((" : "CTO_LAUNCH(");
    edits_insert(edits, source_end(last->range), parentheses ? ")," : ",");
    return true;
}

static void rewrite_brackets(const Launches *launches, const Token *open) {
    const Token *close = configuration_close(open), *limit = code_limit(open);
    Edits *edits = launches->context->edits;
    if (!close) {
        refuse(launches, open);
    } else if (limit && open == limit + 1 && close[3].starts_line) {
        g_hash_table_add(launches->configuration_macros, token_copy(token_line_first(open) + 2));
        edits_replace(edits, with_blanks(token_span(open, open + 2), false, true), "");
        edits_replace(edits, with_blanks(token_span(close, close + 2), true, false), "");
    } else if (wrap_callee(launches, open)) {
        SourceRange opening = with_blanks(token_span(open, open + 2), true, true);
        bool needs_space = opening.begin == open[-1].range.end && !open[3].starts_line;
        edits_replace(edits, opening, needs_space ? " " : "");
        bool is_call_next = token_is(close + 3, "(");
        edits_replace(edits, with_blanks(token_span(close, close + 2), true, is_call_next), ")");
    }
}

static void rewrite_macro_use(const Launches *launches, const Token *name) {
    g_autofree char *text = name->kind == TOKEN_IDENTIFIER ? token_copy(name) : NULL;
    if (!text || !g_hash_table_contains(launches->configuration_macros, text))
        return;
    if (name->in_directive &&
        (!token_starts_directive(token_line_first(name), "define") || name <= code_limit(name)))
        return;
    GArray *definitions = g_hash_table_lookup(launches->context->macros, text);
    bool takes_arguments =
        !definitions || clang_Cursor_isMacroFunctionLike(g_array_index(definitions, CXCursor, 0));
    const Token *last = takes_arguments && token_is(name + 1, "(") ? token_closing(name + 1) : name;
    if (last && wrap_callee(launches, name))
        edits_insert(launches->context->edits, source_end(last->range), ")");
}

static GArray *skipped_ranges(const Unit *unit) {
    GArray *ranges = g_array_new(false, false, sizeof(SourceRange));
    CXSourceRangeList *list = clang_getAllSkippedRanges(unit->host);
    for (unsigned i = 0; i < list->count; i++) {
        if (unit_origin(unit, clang_getRangeStart(list->ranges[i])) != ORIGIN_USER)
            continue;
        SourceLocation begin = unit_expansion(unit, clang_getRangeStart(list->ranges[i]));
        SourceLocation end = unit_expansion(unit, clang_getRangeEnd(list->ranges[i]));
        SourceRange range = {begin.file, begin.offset, end.offset};
        g_array_append_val(ranges, range);
    }
    clang_disposeSourceRangeList(list);
    return ranges;
}

// Text under #if 0 stays as it is.
static const Token *next_token(const Token *token) {
    if (token_starts_directive(token, "if") && token_is(token + 2, "0") && token[3].starts_line &&
        branch_end(token))
        return branch_end(token);
    return token + 1;
}

void launches_rewrite(KernelContext *context) {
    g_autoptr(GHashTable) macros = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GArray) skipped = skipped_ranges(context->unit);
    Launches launches = {context, macros, skipped};
    const GPtrArray *files = context->unit->user_files;
    for (unsigned i = 0; i < files->len; i++)
        for (const Token *token = tokens_of(g_ptr_array_index(files, i)) - 1;
             (token = next_token(token))->kind != TOKEN_END;)
            if (opens_configuration(token))
                rewrite_brackets(&launches, token);
    for (unsigned i = 0; i < files->len && g_hash_table_size(macros); i++)
        for (const Token *token = tokens_of(g_ptr_array_index(files, i)) - 1;
             (token = next_token(token))->kind != TOKEN_END;)
            rewrite_macro_use(&launches, token);
}
