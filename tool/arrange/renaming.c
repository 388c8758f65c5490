// Works on tokens, so strings and comments stay as they are.
#include "arrange/renaming.h"

#include "../runtime-helpers/kernel_text/outline.h"

const char *line_renamed(IrModule *module, const Line *line, Renamer *rename, void *context) {
    if (line->kind == LINE_COMMENT)
        return line->text;
    g_autoptr(GString) text = g_string_new(NULL);
    const struct cto_span whole = cto_span_of(line->text);
    const char *copied = whole.begin;
    for (struct cto_span previous = cto_span_of(""), token = cto_token_at(copied); *token.begin;
         previous = token, token = cto_token_at(token.end)) {
        if (!cto_is_name(token) || cto_selects_member(whole, previous))
            continue;
        g_autofree char *old = g_strndup(token.begin, (size_t)cto_span_length(token));
        const char *name = rename(old, *cto_skip_blanks(token.end) == '(', context);
        if (!name || g_str_equal(name, old))
            continue;
        g_string_append(g_string_append_len(text, copied, token.begin - copied), name);
        copied = token.end;
    }
    return text->len ? ir_format(module, "%s%s", text->str, copied) : line->text;
}

static const char *look_up_call(const char *name, bool is_called, void *names) {
    return is_called ? g_hash_table_lookup(names, name) : NULL;
}

void draft_rename_calls(IrModule *module, const Draft *draft, GHashTable *names) {
    if (!g_hash_table_size(names))
        return;
    IR_FOR_EACH (const Piece, piece, draft->pieces)
        IR_FOR_EACH (Line, line, piece->lines)
            line->text = line_renamed(module, line, look_up_call, names);
}
