// What only the text says: where things are, how literals were written, and the comments, which
// are whatever is not white space between two tokens.
#include "device/lower/source.h"
#include "device/lower/emit.h"

SourceLocation source_place(Lowering *lowering, CXCursor cursor) {
    return unit_location(lower_unit_of(lowering, cursor), clang_getCursorLocation(cursor));
}

IrOrigin source_origin_at(Lowering *lowering, SourceLocation at) {
    return at.file ? (IrOrigin){ir_string(lowering->module, at.file->path), source_line(at),
                                source_column(at)}
                   : (IrOrigin){0};
}

const Token *source_first_token(Lowering *lowering, CXCursor cursor) {
    const SourceLocation at = unit_spelling(lower_unit_of(lowering, cursor),
                                            clang_getRangeStart(clang_getCursorExtent(cursor)));
    return at.file ? token_at(at) : NULL;
}

// Widened to whole macro uses.
static SourceRange source_extent(Lowering *lowering, CXCursor cursor) {
    return unit_extent(lower_unit_of(lowering, cursor), cursor);
}

const char *source_literal_text(Lowering *lowering, CXCursor literal) {
    const Token *token = source_first_token(lowering, literal);
    if (!token)
        return NULL;
    g_autofree char *text = token_copy(token);
    if (node_kind(literal) == NODE_CharacterLiteral) {
        const bool is_plain = text[0] == '\'' && g_str_is_ascii(text) && strlen(text) == 3;
        const bool is_escape = g_str_has_prefix(text, "'\\") && strlen(text) == 4;
        return is_plain || is_escape ? ir_string(lowering->module, text) : NULL;
    }
    if (token->kind != TOKEN_NUMBER || strpbrk(text, "'\\_") || !g_ascii_strncasecmp(text, "0b", 2))
        return NULL;
    const char *suffixes = node_kind(literal) == NODE_FloatingLiteral ? "fFlL" : "uUlLzZ";
    for (size_t end = strlen(text); strchr(suffixes, text[end - 1]); end--)
        text[end - 1] = '\0';
    return ir_string(lowering->module, text);
}

// The text between a token and the one before it.
typedef struct {
    const char *trailing; // The comment on the earlier token's line.
    const char *leading;  // The others.
    const char *adjacent; // Those of the others that no blank line parts from the later token.
    bool has_blank_line;  // Before the leading comments.
} Gap;

static const char *comment_end(const char *start, const char *limit) {
    if (start[1] == '*') {
        const char *close = g_strstr_len(start + 2, limit - start - 2, "*/");
        return close ? close + 2 : limit;
    }
    const char *newline = memchr(start, '\n', (size_t)(limit - start));
    return newline ? newline : limit;
}

// Without indentation, and without a backslash that would join the next line to it.
static void append_comment(GString *lines, const char *start, const char *end) {
    g_autofree char *text = g_strndup(start, (gsize)(end - start));
    g_auto(GStrv) parts = g_strsplit(text, "\n", -1);
    for (unsigned i = 0; parts[i]; i++) {
        char *line = g_strstrip(parts[i]);
        for (size_t length = strlen(line); length && strchr("\\ \t", line[length - 1]); length--)
            line[length - 1] = '\0';
        const char *indent = i == 0 ? "" : line[0] == '*' ? " " : "   ";
        g_string_append_printf(lines, "%s%s%s", lines->len ? "\n" : "", *line ? indent : "", line);
    }
}

static const char *keep_lines(Lowering *lowering, const GString *lines, gsize from) {
    if (from >= lines->len)
        return NULL;
    return ir_string(lowering->module, lines->str + from + (lines->str[from] == '\n'));
}

static Gap gap_before(Lowering *lowering, const SourceFile *file, const Token *token) {
    const bool is_first = token[-1].kind == TOKEN_END;
    const char *at = file->text + (is_first ? 0 : token[-1].range.end);
    const char *limit = file->text + (token->kind == TOKEN_END ? file->length : token->range.begin);
    g_autoptr(GString) trailing = g_string_new(NULL);
    g_autoptr(GString) leading = g_string_new(NULL);
    Gap gap = {0};
    gsize adjacent = 0;
    unsigned newlines = 0;
    bool is_same_line = !is_first;
    while (at < limit) {
        if (*at == '/') {
            const char *end = comment_end(at, limit);
            const bool is_one_line = !memchr(at, '\n', (size_t)(end - at));
            append_comment(is_same_line && is_one_line && !trailing->len ? trailing : leading, at,
                           end);
            at = end;
            newlines = 0;
        } else if (*at++ == '\n') {
            is_same_line = false;
            if (++newlines > 1) {
                gap.has_blank_line |= leading->len == 0;
                adjacent = leading->len;
            }
        }
    }
    gap.trailing = keep_lines(lowering, trailing, 0);
    gap.leading = keep_lines(lowering, leading, 0);
    gap.adjacent = keep_lines(lowering, leading, adjacent);
    return gap;
}

const char *source_copyright_notice(Lowering *lowering) {
    const SourceFile *file = lowering->unit->file;
    const char *comments = gap_before(lowering, file, tokens_of(file)).leading;
    const bool is_notice = comments && g_regex_match_simple("copyright|licen[cs]e", comments,
                                                            G_REGEX_CASELESS | G_REGEX_RAW, 0);
    return is_notice ? comments : NULL;
}

static const char *join_comments(Lowering *lowering, const char *first, const char *second) {
    if (!first || !second)
        return first ? first : second;
    return ir_format(lowering->module, "%s\n%s", first, second);
}

// The token after a statement or declaration, past the semicolon or comma that ends it.
static const Token *token_after(SourceRange extent) {
    const Token *next = token_at(source_end(extent));
    return token_is(next, ";") || token_is(next, ",") ? next + 1 : next;
}

static uint64_t order_of(Lowering *lowering, SourceRange extent) {
    const GPtrArray *files = lowering->unit->user_files;
    guint index = 0;
    if (!extent.file || !g_ptr_array_find((GPtrArray *)files, extent.file, &index))
        return extent.begin;
    return (uint64_t)(index ? index : files->len) << 32 | extent.begin;
}

// Whether one use of a macro makes both a parameter or field and what it belongs to.
static bool is_made_with_owner(Lowering *lowering, CXCursor cursor, SourceRange extent) {
    const CXSourceLocation owner = clang_getCursorLocation(clang_getCursorSemanticParent(cursor));
    return (cursor.kind == CXCursor_ParmDecl || cursor.kind == CXCursor_FieldDecl) &&
           source_contains(extent, unit_expansion(lower_unit_of(lowering, cursor), owner));
}

IrDeclaration source_declaration(Lowering *lowering, CXCursor cursor, const char *name) {
    IrDeclaration declaration = {.name = name,
                                 .origin = source_origin(lowering, cursor),
                                 .is_library = lower_is_library(lowering, cursor)};
    // An instantiation's extent leaves out the `template <...>` that its comment stands above.
    const CXCursor pattern = clang_getSpecializedCursorTemplate(cursor);
    const bool is_instance =
        exists(pattern) &&
        clang_equalLocations(clang_getCursorLocation(pattern), clang_getCursorLocation(cursor));
    const SourceRange extent = source_extent(lowering, is_instance ? pattern : cursor);
    declaration.template_arguments = name_template_arguments(lowering, cursor);
    declaration.order = order_of(lowering, extent);
    if (declaration.is_library || !extent.file || decl_is_implicit(cursor) ||
        is_made_with_owner(lowering, cursor, extent))
        return declaration;
    const Token *first = token_at(source_begin(extent));
    if (token_is(first - 1, "typedef"))
        first = token_line_first(first);
    if (first->starts_line)
        declaration.comment = gap_before(lowering, extent.file, first).adjacent;
    declaration.trailing_comment = gap_before(lowering, extent.file, token_after(extent)).trailing;
    if (!declaration.trailing_comment && cursor.kind == CXCursor_ParmDecl) // Before its comma.
        declaration.trailing_comment =
            gap_before(lowering, extent.file, token_at(source_end(extent))).trailing;
    return declaration;
}

IrDeclaration source_macro(Lowering *lowering, CXCursor use, const Token *name) {
    const SourceFile *file = name->range.file;
    const bool is_own = unit_is_user_file(lower_unit_of(lowering, use), file);
    return (IrDeclaration){
        .name = lower_keep(lowering, token_copy(name)),
        .comment = is_own ? gap_before(lowering, file, name - 2).adjacent : NULL,
        .trailing_comment =
            is_own ? gap_before(lowering, file, token_line_last(name) + 1).trailing : NULL,
        .origin = source_origin_at(lowering, source_begin(name->range)),
        .order = order_of(lowering, name->range),
        .is_library = !is_own};
}

// All the statements of a macro have one place, and its comments go to the first to ask.
static bool claim(Lowering *lowering, const Token *token) {
    IrFunction *function = lowering->frame->function;
    if (g_hash_table_lookup(lowering->commented, token) == function)
        return false;
    g_hash_table_insert(lowering->commented, (void *)token, function);
    return true;
}

// The comments above a token, with one that ends the line that opened the block.
static const char *comments_above(Lowering *lowering, const Token *token, Gap gap) {
    const bool opens_block = token_is(token - 1, "{") || token_is(token - 1, ")") ||
                             token_is(token - 1, ":") || token_is(token - 1, "else");
    return join_comments(lowering, opens_block ? gap.trailing : NULL, gap.leading);
}

static const char *comments_inside(Lowering *lowering, SourceRange extent) {
    const char *comments = NULL;
    const Token *first = token_at(source_begin(extent));
    for (const Token *token = first + 1; token->kind != TOKEN_END; token++) {
        if (token->range.begin >= extent.end || token_is(token - 1, "{"))
            break;
        const unsigned from = token[-1].range.end;
        if (!memchr(extent.file->text + from, '/', token->range.begin - from))
            continue;
        const Gap gap = gap_before(lowering, extent.file, token);
        comments = join_comments(lowering, comments, gap.trailing);
        comments = join_comments(lowering, comments, gap.leading);
    }
    return comments;
}

bool source_claim_comments(Lowering *lowering, CXCursor cursor) {
    const SourceRange extent = source_extent(lowering, cursor);
    return extent.file && !lower_is_library(lowering, cursor) &&
           claim(lowering, token_at(source_begin(extent)));
}

void source_comment_statements(Lowering *lowering, CXCursor cursor, unsigned first) {
    const GPtrArray *statements = lowering->frame->block->statements;
    const SourceRange extent = source_extent(lowering, cursor);
    if (first >= statements->len)
        return;
    const Token *token = token_at(source_begin(extent));
    IrStmt *head = statements->pdata[first], *tail = statements->pdata[statements->len - 1];
    const Gap before = gap_before(lowering, extent.file, token);
    const char *comments = comments_above(lowering, token, before);
    const bool is_simple = !tail->body && tail->kind != IR_BLOCK;
    if (is_simple && node_kind(cursor) != NODE_CaseStmt && node_kind(cursor) != NODE_DefaultStmt)
        comments = join_comments(lowering, comments, comments_inside(lowering, extent));
    head->comment = join_comments(lowering, comments, head->comment);
    head->follows_blank_line = before.has_blank_line;
    if (!tail->trailing_comment && (is_simple || !tail->body || !tail->body->is_braceless))
        tail->trailing_comment = gap_before(lowering, extent.file, token_after(extent)).trailing;
}

void source_comment_block_end(Lowering *lowering, CXCursor compound) {
    const SourceRange extent = source_extent(lowering, compound);
    if (!extent.file || lower_is_library(lowering, compound))
        return;
    const Token *brace = token_at(source_end(extent)) - 1;
    if (!token_is(brace, "}") || !claim(lowering, brace))
        return;
    const Gap gap = gap_before(lowering, extent.file, brace);
    const char *comments = comments_above(lowering, brace, gap);
    if (comments)
        emit_new(lowering, IR_EMPTY, NULL)->comment = comments;
}
