// Each place where the instances differ is a column of values. It is said through the C++
// template's own parameters where it can be, and is otherwise a parameter named for the place.
#include "device/share/parameters.h"

#include <string.h>

#include "base/strings.h"
#include "device/share/dependence.h"

typedef struct {
    const Row *row;
    const Word *word; // In the row's own phrase.
    Column values;
} Hole;

static const char *intern(const Body *body, const char *text) {
    return phrasebook_intern(body->book, text);
}

#define FORMAT(body, ...) intern(body, ir_format((body)->book->module, __VA_ARGS__))

static Column column_create(const Body *body) {
    return (Column)ir_allocate(body->book->module, body->pieces->len * sizeof(char *));
}

static Parameter *parameter_add(Body *body, const char *name, bool is_authors, Column values) {
    g_autofree char *capitals = g_ascii_strup(name, -1);
    const char *stem = intern(body, name);
    if (is_authors && g_hash_table_contains(body->taken, stem))
        stem =
            g_str_equal(name, capitals) ? FORMAT(body, "%s_VALUE", name) : intern(body, capitals);
    const char *free_name = stem;
    for (int number = 2; !g_hash_table_add(body->taken, (void *)free_name); number++)
        free_name = FORMAT(body, "%s_%d", stem, number);
    Parameter *parameter = IR_NEW(body->book->module, Parameter);
    *parameter = (Parameter){.name = free_name,
                             .written = is_authors ? intern(body, name) : NULL,
                             .values = values,
                             .is_used = true};
    g_ptr_array_add(body->parameters, parameter);
    return parameter;
}

const char *parameter_flag(Body *body, const char *name, const guint8 *chosen,
                           const guint8 *among) {
    const char *truths[] = {intern(body, "false"), intern(body, "true")};
    for (guint p = 1; p < body->parameters->len; p++) {
        const Parameter *flag = body->parameters->pdata[p];
        guint i = 0;
        while (i < body->pieces->len && (!among[i] || flag->values[i] == truths[chosen[i]]))
            i++;
        if (i == body->pieces->len && !flag->written && g_str_has_prefix(flag->name, name))
            return flag->name;
    }
    Column values = column_create(body);
    for (guint i = 0; i < body->pieces->len; i++)
        values[i] = truths[among[i] && chosen[i]];
    return parameter_add(body, name, false, values)->name;
}

static const char *first_value(Column column) {
    while (!*column)
        column++;
    return *column;
}

static bool varies(const Body *body, Column column) {
    for (guint i = 0; i < body->pieces->len; i++)
        if (column[i] && column[i] != first_value(column))
            return true;
    return false;
}

// NULL if all instances agree.
static Column column_at(const Body *body, const Row *row, guint index, bool is_space) {
    const Word *own = &row->phrase->words[index];
    bool differs = false;
    for (guint i = 0; i < body->pieces->len && !differs; i++) {
        const Word *word = row->phrases[i] ? &row->phrases[i]->words[index] : own;
        differs = is_space ? word->space != own->space : word->text != own->text;
    }
    Column column = differs ? column_create(body) : NULL;
    for (guint i = 0; differs && i < body->pieces->len; i++) {
        const Word *word = row->phrases[i] ? &row->phrases[i]->words[index] : NULL;
        if (word)
            column[i] = !is_space      ? word->text
                        : *word->space ? word->space
                                       : intern(body, "__private");
    }
    return column;
}

// The C++ template's parameters

// What ## makes of a value: half_ and 32u are half and 32 within a name.
static size_t pasted_length(const char *value) {
    size_t length = strlen(value);
    while (length > 1 && strchr(g_ascii_isdigit(*value) ? "uUlL" : "_", value[length - 1]))
        length--;
    return length;
}

static bool spells(const char *value, const char *argument) {
    argument += string_is_any(argument, "llong", "schar");
    argument = g_str_equal(argument, "ullong") ? "ulong" : argument;
    return pasted_length(value) == strlen(argument) && g_str_has_prefix(value, argument);
}

static void add_template_parameters(Body *body) {
    const char *first = ((const Piece *)body->pieces->pdata[0])->arguments;
    g_auto(GStrv) pairs = g_strsplit(first ? first : "", ",", 0);
    for (char **pair = pairs; *pair && strchr(*pair, '='); pair++) {
        strchr(*pair, '=')[1] = '\0';
        Column arguments = column_create(body), values = column_create(body);
        for (guint i = 0; i < body->pieces->len; i++) {
            const char *text = ((const Piece *)body->pieces->pdata[i])->arguments;
            for (char **skipped = pairs; text && skipped < pair; skipped++)
                text = strchr(text, ',') ? strchr(text, ',') + 1 : NULL;
            text = text && g_str_has_prefix(text, *pair) ? text + strlen(*pair) : "";
            values[i] = arguments[i] = FORMAT(body, "%.*s", (int)strcspn(text, ","), text);
            values[i] = *values[i] ? values[i] : intern(body, "none");
        }
        *strchr(*pair, '=') = '\0';
        if (!g_str_is_ascii(*pair) || !word_is_name(*pair) || !varies(body, arguments))
            continue;
        Parameter *parameter = parameter_add(body, *pair, true, values);
        parameter->is_used = false;
        parameter->arguments = arguments;
    }
}

// The name in `const uint name = HOLE;` or `enum { name = HOLE };`, or NULL.
static const char *constant_name(const Hole *hole) {
    const Word *word = hole->word, *first = hole->row->phrase->words;
    return word - first >= 3 && *word[-1].text == '=' && strchr(";}", *word[1].text) &&
                   word_is_name(word[-2].text) && string_is_any(first->text, "enum", "const")
               ? word[-2].text
               : NULL;
}

// As in `if (HOLE)`.
static bool is_condition(const Hole *hole) {
    const Word *word = hole->word;
    return word - hole->row->phrase->words >= 2 && g_str_equal(word[-2].text, "if") &&
           *word[1].text == ')';
}

// An argument takes the spelling that it has in OpenCL C.
static void learn_spellings(const Body *body, const Hole *hole) {
    const guint count = body->pieces->len;
    for (guint p = 1; p < body->parameters->len; p++) {
        const Parameter *parameter = body->parameters->pdata[p];
        const bool is_named = constant_name(hole) == parameter->written;
        bool fits = is_named || !constant_name(hole);
        for (guint i = 0; fits && !is_named && i < count; i++)
            fits = !hole->values[i] || spells(hole->values[i], parameter->arguments[i]);
        for (guint i = 0; fits && i < count; i++) {
            if (!hole->values[i] || parameter->values[i] == hole->values[i] ||
                (!is_named && g_ascii_isdigit(*hole->values[i])))
                continue;
            for (guint j = 0; j < count; j++)
                if (parameter->arguments[j] == parameter->arguments[i])
                    parameter->values[j] = hole->values[i];
        }
    }
}

// Names that are pasted together

static bool ends_part(const char *text) { return !*text || *text == '_'; }

// Moves each name past the parameter's value, if all of them go on with it.
static bool take_value(const Body *body, Column rest, const Parameter *parameter) {
    const guint count = body->pieces->len;
    const char *first = NULL;
    bool differs = false;
    for (guint i = 0; i < count; i++) {
        const char *value = parameter->values[i];
        if (rest[i] && (strncmp(rest[i], value, pasted_length(value)) != 0 ||
                        !ends_part(rest[i] + pasted_length(value))))
            return false;
        first = first || !rest[i] ? first : value;
        differs |= rest[i] && value != first;
    }
    for (guint i = 0; differs && i < count; i++)
        rest[i] += rest[i] ? pasted_length(parameter->values[i]) : 0;
    return differs;
}

// Likewise past an underscore or a word, which it adds to `text`.
static bool take_literal(const Body *body, Column rest, GString *text) {
    const char *first = first_value(rest);
    const size_t length = *first == '_' ? 1 : strcspn(first, "_");
    for (guint i = 0; i < body->pieces->len; i++)
        if (rest[i] && (strncmp(rest[i], first, length) != 0 ||
                        (*first != '_' && !ends_part(rest[i] + length))))
            return false;
    g_string_append_len(text, first, (gssize)length);
    for (guint i = 0; i < body->pieces->len; i++)
        rest[i] += rest[i] ? length : 0;
    return true;
}

// Such as load_##T##_shared, or NULL. Arguments stand in a name in their own order, as a rule.
static const char *pasted(const Body *body, const Hole *hole) {
    Column rest = (Column)memcpy((void *)column_create(body), (void *)hole->values,
                                 body->pieces->len * sizeof(char *));
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GPtrArray) used = g_ptr_array_new();
    for (guint last = 0; word_is_name(first_value(hole->values));) {
        Parameter *found = NULL;
        for (guint step = 1; !found && step <= body->parameters->len; step++) {
            const guint index = (last + step) % body->parameters->len;
            Parameter *parameter = body->parameters->pdata[index];
            if (parameter->arguments && take_value(body, rest, parameter)) {
                found = parameter;
                last = index;
            }
        }
        const bool has_ended = !*first_value(rest);
        if (found) {
            g_string_append_printf(text, "%s%s%s", text->len ? "##" : "", found->name,
                                   has_ended ? "" : "##");
            g_ptr_array_add(used, found);
        } else if (!take_literal(body, rest, text)) {
            return NULL;
        } else if (has_ended) {
            for (guint i = 0; i < used->len && strstr(text->str, "##"); i++)
                ((Parameter *)used->pdata[i])->is_used = true;
            return strstr(text->str, "##") ? intern(body, text->str) : NULL;
        }
    }
    return NULL;
}

// Other parameters

// What the names have in common, as vec_dot has for vec_dot_q4 and vec_dot_q8.
static const char *common_stem(const Body *body, Column names) {
    const char *first = first_value(names);
    size_t length = strlen(first);
    for (guint i = 0; i < body->pieces->len; i++)
        while (names[i] && length &&
               (strncmp(names[i], first, length) != 0 || !ends_part(first + length) ||
                !ends_part(names[i] + length)))
            length--;
    return length > 1 ? FORMAT(body, "%.*s", (int)length, first) : NULL;
}

// What the declaration that goes on after `word` declares, or NULL.
static const char *declared_name(const Word *word) {
    const char *name = NULL;
    for (word++; word_is_name(word->text) || *word->text == '*'; word++)
        name = word->text;
    return name && word_is_name(name) && *word->text != '(' ? name : NULL;
}

static const char *name_for(const Body *body, const Hole *hole, bool is_space) {
    const Word *word = hole->word, *first = hole->row->phrase->words;
    const char *declared = declared_name(word), *value = first_value(hole->values);
    if (is_space)
        return declared ? FORMAT(body, "%s_space", declared) : "space";
    if (g_str_equal(first->text, "CTO_LAUNCH_BOUNDS"))
        return *word[-1].text == '(' ? "max_threads" : "min_blocks";
    if (is_condition(hole))
        return "condition";
    if (g_str_equal(first[1].text, "pragma"))
        return "unroll_count";
    if (!word_is_name(value))
        return *value == '"' ? "text" : word > first && *word[-1].text == '[' ? "count" : "value";
    const char *stem = common_stem(body, hole->values);
    if (*word[1].text == '(')
        return stem ? stem : "function";
    if (declared && !stem)
        return FORMAT(body, "%s_type", declared);
    return stem ? stem : word_is_name(word[1].text) || *word[1].text == '*' ? "type" : "value";
}

// Whether the parameter has the hole's values, or can take those that it lacks.
static bool adopt(const Body *body, const Parameter *parameter, Column values) {
    const char *first = NULL;
    bool is_shown = false;
    for (guint i = 0; i < body->pieces->len; i++) {
        if (!values[i] || !parameter->values[i])
            continue;
        if (values[i] != parameter->values[i])
            return false;
        first = first ? first : values[i];
        is_shown |= values[i] != first;
    }
    for (guint i = 0; is_shown && i < body->pieces->len; i++)
        parameter->values[i] = values[i] ? values[i] : parameter->values[i];
    return is_shown;
}

// The forms of one line have their parameters in common.
static const Parameter *of_other_form(const Body *body, const Hole *hole, const char *name) {
    IR_FOR_EACH (const Parameter, parameter, body->parameters) {
        bool fits =
            parameter->origin && parameter->origin == hole->row->line->origin &&
            (g_str_has_prefix(parameter->name, name) || g_str_has_prefix(name, parameter->name));
        for (guint i = 0; fits && i < body->pieces->len; i++)
            fits = !hole->values[i] || !parameter->values[i];
        for (guint i = 0; fits && i < body->pieces->len; i++)
            parameter->values[i] = hole->values[i] ? hole->values[i] : parameter->values[i];
        if (fits)
            return parameter;
    }
    return NULL;
}

static bool quotes_names(const Body *body, Column values) {
    for (guint i = 0; i < body->pieces->len; i++)
        if (values[i] &&
            (*values[i] != '"' ||
             values[i] != FORMAT(body, "\"%s\"", ((Piece *)body->pieces->pdata[i])->name)))
            return false;
    return true;
}

// Two named constants stay apart even if they are equal in every instance so far.
static const char *fill(Body *body, const Hole *hole, bool is_space) {
    const char *constant = is_space ? NULL : constant_name(hole);
    for (guint i = 0; i < body->parameters->len; i++) {
        Parameter *parameter = body->parameters->pdata[i];
        const bool is_candidate =
            constant ? parameter->written == constant : parameter->arguments || !parameter->written;
        if (is_candidate && adopt(body, parameter, hole->values)) {
            parameter->is_used = true;
            return parameter->name;
        }
    }
    if (quotes_names(body, hole->values))
        return FORMAT(body, "CTO_STRING(%s)", ((Parameter *)body->parameters->pdata[0])->name);
    const char *text = is_space ? NULL : pasted(body, hole);
    if (text)
        return text;
    const char *name = constant ? constant : name_for(body, hole, is_space);
    const Parameter *known = of_other_form(body, hole, name);
    if (known)
        return known->name;
    Parameter *parameter = parameter_add(body, name, constant, hole->values);
    parameter->origin = constant ? 0 : hole->row->line->origin;
    return parameter->name;
}

// Each extra that only some instances have gets a CTO_IF.
static void append_extras(Body *body, GString *text, const Row *row, guint index) {
    const guint count = body->pieces->len;
    g_autofree guint8 *among = g_malloc(count), *chosen = g_malloc(count);
    g_autoptr(GPtrArray) extras = g_ptr_array_new();
    for (guint i = 0; i < count; i++)
        if ((among[i] = row->phrases[i] != NULL) &&
            !g_ptr_array_find(extras, row->phrases[i]->words[index].extra, NULL))
            g_ptr_array_add(extras, (void *)row->phrases[i]->words[index].extra);
    for (guint e = 0; e < extras->len; e++) {
        const char *extra = extras->pdata[e];
        if (extras->len == 1 || !*extra) {
            g_string_append(text, extra);
            continue;
        }
        for (guint i = 0; i < count; i++)
            chosen[i] = among[i] && row->phrases[i]->words[index].extra == extra;
        const bool is_listed = *extra == ',';
        const char *name = is_listed
                               ? FORMAT(body, "with_%s", g_strrstr(extra, "cto_") + strlen("cto_"))
                               : "is_aligned";
        g_string_append_printf(text, "%s" LINE_BREAK "CTO_IF(%s, %s)", is_listed ? "," : "",
                               parameter_flag(body, name, chosen, among), extra + is_listed + 1);
    }
}

const char *tokens_as_comment(IrModule *module, const char *opening, const Token *first,
                              const Token *end) {
    enum { LONGEST = 70 };
    g_autoptr(GString) text = g_string_new(NULL);
    for (; first < end && text->len < LONGEST; first++) {
        if (text->len && first[-1].range.end != first->range.begin)
            g_string_append_c(text, ' ');
        g_string_append_len(text, first->range.file->text + first->range.begin,
                            first->range.end - first->range.begin);
    }
    return strpbrk(text->str, "\\\n\r")
               ? NULL
               : ir_format(module, "// %s%s%s", opening, text->str, first < end ? "..." : "");
}

// Where C++ computed a number from the parameters, the author's way to do so. Else NULL.
static const char *formula_of(const Body *body, const Hole *hole) {
    const char *name = is_condition(hole) ? "if" : constant_name(hole), *value = hole->word->text;
    const SourceFile *file = body->start ? body->start->range.file : NULL;
    const unsigned line = hole->row->line->origin;
    if (!name || !file || line - 1 >= file->line_starts->len ||
        (word_is_name(value) && !string_is_any(value, "true", "false")))
        return NULL;
    const Token *first =
        token_at((SourceLocation){file, g_array_index(file->line_starts, unsigned, line - 1)});
    first += token_is(first, "}");
    while (!token_ends_statement(first) &&
           !(token_is(first, name) && token_is(first + 1, is_condition(hole) ? "(" : "=")))
        first++;
    if (token_ends_statement(first))
        return NULL;
    const Token *end = first + 2, *close = is_condition(hole) ? token_closing(first + 1) : NULL;
    while (!token_ends_statement(end) && end != close)
        end++;
    return dependence_in(body, first + 2, end)
               ? tokens_as_comment(body->book->module, "", first + 2, end)
               : NULL;
}

// A number that was computed from the parameters is one too, even if it is the same in every
// instance so far.
static const char *text_of(Body *body, Row *row) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < row->phrase->count; i++) {
        const Word *word = &row->phrase->words[i];
        const Hole space = {row, word, column_at(body, row, i, true)};
        Hole hole = {row, word, column_at(body, row, i, false)};
        const char *formula = formula_of(body, &hole);
        row->formula = formula ? formula : row->formula;
        if (formula && !hole.values) {
            hole.values = column_create(body);
            for (guint j = 0; j < body->pieces->len; j++)
                hole.values[j] = row->phrases[j] ? word->text : NULL;
        }
        if (!hole.values && !row->formula)
            row->formula = dependence_comment(body, row, word->text);
        append_extras(body, text, row, i);
        g_string_append(text, word->before);
        if (space.values || *word->space)
            g_string_append_printf(text, "%s ",
                                   space.values ? fill(body, &space, true) : word->space);
        g_string_append(text, hole.values ? fill(body, &hole, false) : word->text);
    }
    return ir_string(body->book->module, text->str);
}

void parameters_find(Body *body, const char *name) {
    g_autoptr(GArray) holes = g_array_new(false, false, sizeof(Hole));
    for (guint i = 0; i < body->rows->len; i++) {
        const Row *row = body->rows->pdata[i];
        for (guint j = 0; j < row->phrase->count; j++) {
            const Hole hole = {row, &row->phrase->words[j], column_at(body, row, j, false)};
            if (hole.values)
                g_array_append_val(holes, hole);
            else if (!hole.word->is_member)
                g_hash_table_add(body->taken, (void *)hole.word->text);
        }
    }
    Column names = column_create(body);
    for (guint i = 0; i < body->pieces->len; i++)
        names[i] = intern(body, ((const Piece *)body->pieces->pdata[i])->name);
    // Instances that have one name, in different files, leave it in the body.
    if (!varies(body, names))
        g_hash_table_remove(body->taken, names[0]);
    const bool is_taken = g_hash_table_contains(body->taken, intern(body, name));
    parameter_add(body, is_taken ? FORMAT(body, "%s_template", name) : name, false, names);
    add_template_parameters(body);
    for (guint i = 0; i < holes->len; i++)
        learn_spellings(body, &g_array_index(holes, Hole, i));
    for (guint i = 0; i < body->rows->len; i++)
        ((Row *)body->rows->pdata[i])->text = text_of(body, body->rows->pdata[i]);
}
