// A condition is accepted only if it picks exactly the instances that have the row. It should also
// be right for an instance that is added later, so a number or a type is never tested merely
// because it happens to tell today's instances apart from where the author asked something else.
#include "device/share/choices.h"

#include "../runtime-helpers/kernel_text/outline.h"
#include "../runtime-helpers/kernel_text/templates.h"
#include "base/strings.h"
#include "device/share/dependence.h"

// A pack stands for the number of its elements, under its name and this.
#define PACK_SUFFIX "_count"

enum { ROWS_TRIED = 3 };

static const Token *next_token(const Token *token) {
    do
        token++;
    while (token->kind != TOKEN_END && token->in_directive);
    return token;
}

static unsigned line_of(const Token *token) { return source_line(source_begin(token->range)); }

// The last token of the statement after `before`, or NULL.
static const Token *statement_end(const Token *before) {
    const Token *token = before && before->kind != TOKEN_END ? next_token(before) : NULL;
    if (!token || token_is(token, "{"))
        return token ? token_closing(token) : NULL;
    if (token_is(token, "if") || token_is(token, "for") || token_is(token, "while") ||
        token_is(token, "switch")) {
        const Token *open = token + 1 + token_is(token + 1, "constexpr");
        const Token *end = token_is(open, "(") ? statement_end(token_closing(open)) : NULL;
        const bool has_else = end && token_is(token, "if") && token_is(next_token(end), "else");
        return has_else ? statement_end(next_token(end)) : end;
    }
    while (token && token->kind != TOKEN_END && !token_is(token, ";")) {
        token = token_is(token, "(") || token_is(token, "{") ? token_closing(token) : token;
        token = token ? token + 1 : NULL;
    }
    return token && token->kind != TOKEN_END ? token : NULL;
}

static const Token *add_branch(GArray *branches, const Token *open, const Token *before) {
    const Token *end = statement_end(before);
    if (end) {
        const Branch branch = {open, token_is(before, "else"), line_of(next_token(before)),
                               line_of(end)};
        g_array_append_val(branches, branch);
    }
    return end;
}

GArray *branches_find(const Token *start) {
    GArray *branches = g_array_new(false, false, sizeof(Branch));
    const Token *open = start;
    while (open && open->kind != TOKEN_END && !token_is(open, "{")) {
        open = token_is(open, "(") ? token_closing(open) : open;
        open = open ? open + 1 : NULL;
    }
    const Token *close = open && open->kind != TOKEN_END ? token_closing(open) : NULL;
    for (const Token *token = open; close && token < close; token++) {
        if (!token_is(token, "if") || !token_is(token + 1, "constexpr") ||
            !token_is(token + 2, "("))
            continue;
        const Token *end = add_branch(branches, token + 2, token_closing(token + 2));
        if (end && token_is(next_token(end), "else"))
            add_branch(branches, token + 2, next_token(end));
        else if (end)
            g_array_append_vals(branches, &(Branch){token + 2, true, line_of(end), 0}, 1);
    }
    return branches;
}

static bool holds_row(const Branch *branch, const Row *row) {
    return row->line->origin >= branch->first_line && row->line->origin <= branch->last_line;
}

static const Branch *innermost_branch(const GArray *branches, const Row *row) {
    for (guint i = branches->len; i-- > 0;)
        if (holds_row(&g_array_index(branches, Branch, i), row))
            return &g_array_index(branches, Branch, i);
    return NULL;
}

bool row_is_placed(const Row *row) {
    return row->line->origin && !string_is_any(row->text, "{", "}");
}

bool row_is_inside(const GArray *branches, const Row *inner, const Row *outer) {
    const Branch *branch = innermost_branch(branches, outer);
    return branch ? holds_row(branch, inner) : !innermost_branch(branches, inner);
}

bool rows_are_alternatives(const GArray *branches, const Row *earlier, const Row *later) {
    for (guint i = 1; i < branches->len; i++) {
        const Branch *branch = &g_array_index(branches, Branch, i);
        if (branch->is_else && holds_row(branch, later) && holds_row(branch - 1, earlier))
            return true;
    }
    return earlier->line->origin == later->line->origin;
}

static bool is_complete(const Body *body, const Parameter *parameter, const Choice *choice) {
    for (guint i = 0; i < body->pieces->len; i++)
        if (choice->among[i] && !parameter->values[i])
            return false;
    return true;
}

// If so, the parameters that it names are in use.
static bool picks(const Body *body, const Choice *choice, const char *condition) {
    g_autoptr(GPtrArray) named = g_ptr_array_new();
    struct cto_bindings bindings = {.count = 0};
    for (guint i = 1; i < MIN(body->parameters->len, CTO_MOST_TEMPLATE_PARAMETERS); i++) {
        Parameter *parameter = body->parameters->pdata[i];
        if (!cto_span_find(cto_span_of(condition), parameter->name))
            continue;
        if (!is_complete(body, parameter, choice))
            return false;
        bindings.parameters[bindings.count++] = cto_span_of(parameter->name);
        g_ptr_array_add(named, parameter);
    }
    for (guint i = 0; i < body->pieces->len; i++) {
        if (!choice->among[i])
            continue;
        for (guint j = 0; j < named->len; j++)
            bindings.arguments[j] = cto_span_of(((const Parameter *)named->pdata[j])->values[i]);
        bool holds = false;
        if (cto_condition_evaluate(cto_span_of(condition), &bindings, &holds) ||
            holds != choice->chosen[i])
            return false;
    }
    for (guint i = 0; i < named->len; i++)
        ((Parameter *)named->pdata[i])->is_used = true;
    return true;
}

// The author's conditions

// The value in `name = 32` or `#define name 32`, or NULL.
static const char *number_in(const Phrase *phrase, const char *name) {
    for (const Word *word = phrase->words; *word->text; word++) {
        const Word *value = word + 1 + (*word[1].text == '=');
        if (word->text == name)
            return g_ascii_isdigit(*value->text) && strchr(";}", *value[1].text) ? value->text
                                                                                 : NULL;
    }
    return NULL;
}

// The expander knows no constants, so a condition has their values.
static const char *value_of_constant(const Body *body, const char *name) {
    for (guint i = 0; i < body->rows->len; i++) {
        const Phrase *phrase = ((const Row *)body->rows->pdata[i])->phrase;
        if (string_is_any(phrase->words->text, "enum", "const") && number_in(phrase, name))
            return number_in(phrase, name);
    }
    const Piece *piece = g_hash_table_lookup(body->book->declared, name);
    const Line *line =
        piece && piece->kind <= PIECE_CONSTANT ? piece->lines->pdata[piece->lines->len - 1] : NULL;
    return line ? number_in(phrase_of(body->book, line), name) : NULL;
}

static const char *in_shared_terms(const Body *body, const Token *token) {
    g_autofree char *copy = token_copy(token);
    const char *text = phrasebook_intern(body->book, copy);
    for (guint p = 1; token->kind == TOKEN_IDENTIFIER && p < body->parameters->len; p++) {
        const Parameter *parameter = body->parameters->pdata[p];
        if (parameter->written == text)
            return parameter->name;
        for (guint i = 0; parameter->arguments && i < body->pieces->len; i++)
            if (parameter->arguments[i] == text)
                return parameter->values[i];
    }
    const char *value = token->kind == TOKEN_IDENTIFIER ? value_of_constant(body, text) : NULL;
    return value ? value : text;
}

// The caller frees the result.
static char *spell_condition(const Body *body, const Token *open) {
    GString *text = g_string_new(NULL);
    const Token *close = token_closing(open);
    for (const Token *token = open + 1; token < close; token++) {
        if (text->len && token[-1].range.end != token->range.begin)
            g_string_append_c(text, ' ');
        while (token + 2 < close && token_is(token + 1, "::"))
            token += 2;
        if (token_is(token, "sizeof") && token_is(token + 1, "...") && token + 4 < close) {
            g_autofree char *pack = token_copy(token + 3);
            g_string_append_printf(text, "%s" PACK_SUFFIX, pack);
            token += 4;
            continue;
        }
        g_string_append(text, in_shared_terms(body, token));
    }
    return g_string_free(text, false);
}

static const char *spell_branch(const Body *body, const Branch *branch, bool is_alone) {
    IrModule *module = body->book->module;
    g_autofree char *text = spell_condition(body, branch->open);
    const bool is_operand = !strpbrk(text, " =<>&|+-*/%");
    char *equals = strstr(text, "==");
    if (branch->is_else && equals && !strpbrk(text, "&|!") && !strstr(equals + 2, "=="))
        *equals = '!';
    else if (branch->is_else && is_operand)
        return *text == '!' ? ir_string(module, text + 1) : ir_format(module, "!%s", text);
    else if (branch->is_else)
        return ir_format(module, "!(%s)", text);
    return ir_format(module, !is_alone && strstr(text, "||") ? "(%s)" : "%s", text);
}

// The innermost branch around the row, or the fewest of them together.
static const char *authors_condition(const Body *body, const GArray *branches, const Choice *choice,
                                     const Row *row) {
    const char *inner = NULL;
    for (guint i = branches->len; i-- > 0;) {
        const Branch *branch = &g_array_index(branches, Branch, i);
        if (!holds_row(branch, row))
            continue;
        const char *alone = spell_branch(body, branch, true),
                   *part = spell_branch(body, branch, false);
        const char *joined = inner ? ir_format(body->book->module, "%s && %s", part, inner) : part;
        if (inner && picks(body, choice, joined))
            return joined;
        if (picks(body, choice, alone))
            return alone;
        inner = joined;
    }
    return NULL;
}

static const char *as_comment(IrModule *module, const char *opening, const Branch *branch) {
    return tokens_as_comment(module, opening, branch->open + 1, token_closing(branch->open));
}

static bool has_rows(const Body *body, const Branch *branch) {
    for (guint i = 0; i < body->rows->len; i++)
        if (row_is_placed(body->rows->pdata[i]) && holds_row(branch, body->rows->pdata[i]))
            return true;
    return false;
}

static bool names_parameter(const Body *body, const char *condition) {
    for (guint i = 1; i < body->parameters->len; i++)
        if (cto_span_find(cto_span_of(condition),
                          ((const Parameter *)body->parameters->pdata[i])->name))
            return true;
    return false;
}

// Whether the expander can tell its value.
static bool is_decidable(const Body *body, const char *condition) {
    struct cto_bindings bindings = {.count = 0};
    for (guint i = 1; i < MIN(body->parameters->len, CTO_MOST_TEMPLATE_PARAMETERS); i++) {
        const Parameter *parameter = body->parameters->pdata[i];
        bindings.parameters[bindings.count] = cto_span_of(parameter->name);
        bindings.arguments[bindings.count++] =
            cto_span_of(parameter->values[0] ? parameter->values[0] : "_");
    }
    bool holds;
    return !cto_condition_evaluate(cto_span_of(condition), &bindings, &holds);
}

static bool picks_none(const Body *body, const char *condition) {
    IrModule *module = body->book->module;
    const guint count = body->pieces->len;
    const Choice nobody = {ir_allocate(module, count), memset(ir_allocate(module, count), 1, count),
                           NULL, 0, NULL};
    return picks(body, &nobody, condition);
}

const char *choice_of_new_value(const Body *body, const Parameter *parameter) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < body->pieces->len; i++)
        if (parameter->values[i] && g_hash_table_add(seen, (char *)parameter->values[i]))
            g_string_append_printf(text, "%s%s != %s", text->len ? " && " : "", parameter->name,
                                   parameter->values[i]);
    return text->len && picks_none(body, text->str) ? ir_string(body->book->module, text->str)
                                                    : NULL;
}

const char *branch_untaken(const Body *body, const GArray *branches, guint index,
                           const char **comment) {
    IrModule *module = body->book->module;
    const Branch *branch = &g_array_index(branches, Branch, index);
    const char *own = spell_branch(body, branch, true), *condition = NULL;
    // Rows are known by their lines, so those of a line with both sides could be either's.
    const Branch *other = branch->is_else ? branch - 1 : branch + 1;
    const bool shares_line = index + !branch->is_else < branches->len && branch->last_line &&
                             branch->first_line == other->first_line && other->last_line;
    const bool is_taken = has_rows(body, branch);
    if ((is_taken && !shares_line) ||
        !(names_parameter(body, own) ||
          dependence_in(body, branch->open, token_closing(branch->open))) ||
        (!branch->last_line && !has_rows(body, branch - 1)))
        return NULL;
    for (const Branch *outer = branch; outer-- > (const Branch *)(void *)branches->data;) {
        if (outer->open == branch->open || line_of(branch->open) < outer->first_line ||
            line_of(branch->open) > outer->last_line)
            continue;
        if (!has_rows(body, outer))
            return NULL;
        const char *part = spell_branch(body, outer, false);
        if (names_parameter(body, part))
            condition = ir_format(module, "%s && %s", part,
                                  condition ? condition : spell_branch(body, branch, false));
    }
    condition = condition ? condition : own;
    if (names_parameter(body, own) && picks_none(body, condition))
        return condition;
    if (!branch->last_line || is_taken || is_decidable(body, own))
        return NULL;
    dependence_doubt(body, branch->open, token_closing(branch->open));
    *comment = as_comment(module,
                          branch->is_else ? "No instance has the code for when this fails: "
                                          : "No instance has the code for when this holds: ",
                          branch);
    return NULL;
}

// Conditions of our own

static bool is_truth(const char *value) { return string_is_any(value, "true", "false"); }

// Each test of one C++ argument that is a name or a pack. Of strings.
static GPtrArray *simple_tests(const Body *body, const Choice *choice) {
    IrModule *module = body->book->module;
    GPtrArray *tests = g_ptr_array_new();
    for (int is_negated = 0; is_negated < 2; is_negated++)
        for (guint p = 1; p < body->parameters->len; p++) {
            const Parameter *parameter = body->parameters->pdata[p];
            g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
            for (guint i = 0; parameter->arguments && i < body->pieces->len; i++) {
                const char *value = parameter->values[i];
                if (choice->among[i] && choice->chosen[i] != is_negated &&
                    (word_is_name(value) || g_str_has_suffix(parameter->written, PACK_SUFFIX)) &&
                    !is_truth(value) && g_hash_table_add(seen, (void *)value))
                    g_ptr_array_insert(tests, word_is_name(value) || is_negated ? -1 : 0,
                                       (void *)ir_format(module, "%s %c= %s", parameter->name,
                                                         is_negated ? '!' : '=', value));
            }
        }
    return tests;
}

static const char *test_of_types(const Body *body, const Choice *choice) {
    enum { MOST_TESTS_TO_PAIR = 40 };
    g_autoptr(GPtrArray) tests = simple_tests(body, choice);
    for (guint i = 0; i < tests->len; i++)
        if (picks(body, choice, tests->pdata[i]))
            return tests->pdata[i];
    for (guint i = 0; tests->len <= MOST_TESTS_TO_PAIR && i < tests->len; i++)
        for (guint j = 2 * (i + 1); j < 2 * tests->len; j++) {
            g_autofree char *pair =
                g_strjoin(j % 2 ? " || " : " && ", tests->pdata[i], tests->pdata[j / 2], NULL);
            if (picks(body, choice, pair))
                return ir_string(body->book->module, pair);
        }
    return NULL;
}

static bool has_word(const Row *row, const char *text) {
    for (guint i = 0; row && i < row->phrase->count; i++)
        if (row->phrase->words[i].text == text)
            return true;
    return false;
}

// A name in `row` that `other`, which may be NULL, lacks.
static const char *telling_word(const Row *row, const Row *other) {
    const char *found = NULL;
    for (const Word *word = row->phrase->words; *word->text; word++) {
        const guint index = (guint)(word - row->phrase->words);
        const bool is_rival_callee = other && index + 1 < other->phrase->count &&
                                     *word[1].text == '(' &&
                                     *other->phrase->words[index + 1].text == '(';
        if (!word_is_name(word->text) || has_word(other, word->text) || is_rival_callee ||
            *word->text == '_' ||
            string_is_any(word->text, "const", "struct", "enum", "if", "for", "pragma"))
            continue;
        if (g_str_has_prefix(word->text, "cto_") || g_str_has_prefix(word->text, "CTO_"))
            return word->text + strlen("cto_");
        found = found && *word[1].text != '=' ? found : word->text;
    }
    return found;
}

static const char *flag_name(const Body *body, const Choice *choice, const Branch *branch) {
    IrModule *module = body->book->module;
    const Token *close = branch ? token_closing(branch->open) : NULL;
    for (const Token *token = branch ? branch->open : NULL; token < close; token++) {
        g_autofree char *name = token_copy(token);
        if (token->kind == TOKEN_IDENTIFIER && !token_is(token + 1, "::") && g_str_is_ascii(name))
            return ir_format(module, "if_%s", name);
    }
    const char *word = telling_word(choice->rows[0], choice->rival);
    g_autofree char *small = g_ascii_strdown(word ? word : "", -1);
    return word            ? ir_format(module, "with_%s", small)
           : choice->rival ? "has_other_form"
                           : "with_step";
}

// It is named for what one side has and the other lacks.
static const char *flag_for(Body *body, const Choice *choice, const Branch *branch) {
    const bool is_negated = branch
                                ? branch->is_else
                                : choice->rival && !telling_word(choice->rows[0], choice->rival) &&
                                      telling_word(choice->rival, choice->rows[0]);
    const Choice turned = {.rows = (Row *const *)&choice->rival, .rival = choice->rows[0]};
    g_autofree guint8 *chosen = g_malloc(body->pieces->len);
    for (guint i = 0; i < body->pieces->len; i++)
        chosen[i] = choice->chosen[i] != is_negated;
    const char *name = flag_name(body, is_negated && !branch ? &turned : choice, branch);
    return ir_format(body->book->module, "%s%s", is_negated ? "!" : "",
                     parameter_flag(body, name, chosen, choice->among));
}

const char *choice_condition(Body *body, const GArray *branches, const Choice *choice,
                             const char **comment) {
    const char *condition = NULL;
    const Branch *branch = NULL;
    for (guint i = 0; !condition && !choice->rival && i < MIN(choice->count, ROWS_TRIED); i++) {
        condition = authors_condition(body, branches, choice, choice->rows[i]);
        if (!branch && *choice->rows[i]->text != '{')
            branch = innermost_branch(branches, choice->rows[i]);
    }
    if (condition)
        return condition;
    g_autofree char *written = branch ? spell_condition(body, branch->open) : NULL;
    if ((!written || strstr(written, "is_same")) && (condition = test_of_types(body, choice)))
        return condition;
    if (branch)
        *comment = as_comment(body->book->module, "", branch);
    return flag_for(body, choice, branch);
}
