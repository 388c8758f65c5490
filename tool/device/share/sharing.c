// Writes the rows as one body, with an #if around those that only some instances have.
#include "device/share/sharing.h"

#include "../runtime-helpers/kernel_text/outline.h"
#include "../runtime-helpers/kernel_text/templates.h"
#include "base/strings.h"
#include "device/share/choices.h"

// More parameters than this are harder to keep up than copies.
enum { MOST_PARAMETERS = 48 };

typedef struct {
    Body body;
    const GArray *branches;
    Piece *template;
    const Line *last_comment;
    int nesting;
    guint passed_branches, guard_lines;
} Writer;

typedef const guint8 *Set;

static Set set_of(const Writer *writer, guint index) {
    const Row *row = writer->body.rows->pdata[index];
    guint8 *set = ir_allocate(writer->body.book->module, writer->body.pieces->len);
    for (guint i = 0; i < writer->body.pieces->len; i++)
        set[i] = row->phrases[i] != NULL;
    return set;
}

static bool is_within(const Writer *writer, Set inner, Set outer) {
    for (guint i = 0; i < writer->body.pieces->len; i++)
        if (inner[i] && !outer[i])
            return false;
    return true;
}

static void add_line(const Writer *writer, Line line) {
    piece_add_line(writer->body.book->module, writer->template, line);
}

static void add_directive(const Writer *writer, int depth, const char *text, const char *comment) {
    add_line(writer, (Line){.depth = depth, .text = text, .comment = comment});
}

// The forms of one line have one comment.
static void write_remarks(Writer *writer, Row *row, bool has_blank_lines) {
    for (; *row->remarks != row->line; row->remarks++) {
        const Line *remark = *row->remarks, *last = writer->last_comment;
        if (*remark->text
                ? !last || last->origin != remark->origin || !g_str_equal(last->text, remark->text)
                : has_blank_lines)
            add_line(writer, *remark);
        writer->last_comment = *remark->text ? remark : last;
    }
}

// Widens `*set` to that of the rows from `first` on that make one branch, and returns their end.
// The author's branches stay apart even where the same instances take them.
static guint find_branch(const Writer *writer, guint first, guint end, Set among, Set context,
                         Set *set) {
    Row *const *rows = (Row *const *)writer->body.rows->pdata;
    const Row *leader = rows[first];
    guint next = first + 1;
    for (*set = set_of(writer, first); next < end; next++) {
        const Set other = set_of(writer, next);
        const bool are_placed = row_is_placed(leader) && row_is_placed(rows[next]);
        if (is_within(writer, other, *set)) {
            if (are_placed && !row_is_inside(writer->branches, rows[next], leader))
                break;
            leader = row_is_placed(leader) ? leader : rows[next];
            continue;
        }
        if (!is_within(writer, *set, other) || !is_within(writer, other, among) ||
            is_within(writer, context, other) ||
            (are_placed && !row_is_inside(writer->branches, leader, rows[next])))
            break;
        *set = other;
        leader = rows[next];
    }
    return next;
}

static void write_rows(Writer *writer, guint first, guint end, Set context);

// Returns the end of its rows.
static guint write_choice(Writer *writer, guint first, guint end, Set context) {
    IrModule *module = writer->body.book->module;
    Row **rows = (Row **)writer->body.rows->pdata;
    const guint count = writer->body.pieces->len;
    const int depth = rows[first]->line->depth + (*rows[first]->text == '}');
    guint8 *among = memcpy(ir_allocate(module, count), context, count);
    write_remarks(writer, rows[first], true);
    const Row *previous = NULL;
    for (bool goes_on = true; goes_on;) {
        Set set;
        const guint next = find_branch(writer, first, end, among, context, &set);
        guint8 *rest = memcpy(ir_allocate(module, count), among, count);
        for (guint i = 0; i < count; i++)
            rest[i] &= !set[i];
        goes_on = next < end && is_within(writer, set_of(writer, next), rest) &&
                  rows_are_alternatives(writer->branches, rows[first], rows[next]);
        const Row *rival =
            goes_on && rows[next]->line->origin == rows[first]->line->origin  ? rows[next]
            : previous && previous->line->origin == rows[first]->line->origin ? previous
                                                                              : NULL;
        const Choice choice = {set, among, rows + first, next - first, rival};
        const char *comment = NULL, *text = "#else";
        if (!previous || !is_within(writer, among, set))
            text = ir_format(module, "#%s %s", previous ? "elif" : "if",
                             choice_condition(&writer->body, writer->branches, &choice, &comment));
        add_directive(writer, depth, text, comment);
        write_remarks(writer, rows[first], false);
        writer->nesting++;
        write_rows(writer, first, next, set);
        writer->nesting--;
        previous = rows[first];
        among = rest;
        first = next;
    }
    add_directive(writer, depth, "#endif", NULL);
    return first;
}

static void add_guard(Writer *writer, int depth, const char *condition, const char *message) {
    IrModule *module = writer->body.book->module;
    if (!condition)
        return;
    add_directive(writer, depth, ir_format(module, "#if %s", condition), NULL);
    add_directive(writer, depth, ir_format(module, "#error \"%s\"", message), NULL);
    add_directive(writer, depth, "#endif", NULL);
    writer->guard_lines += 3;
}

// The body lacks the branches that no instance took, so a new instance that would take one fails.
static void guard_branches_before(Writer *writer, const Row *row, bool is_last) {
    const int depth = row->line->depth + (*row->text == '}');
    for (; writer->passed_branches < writer->branches->len; writer->passed_branches++) {
        const Branch *branch = &g_array_index(writer->branches, Branch, writer->passed_branches);
        if (!is_last && source_line(source_begin(branch->open->range)) > row->line->origin)
            break;
        const char *comment = NULL;
        const char *condition =
            branch_untaken(&writer->body, writer->branches, writer->passed_branches, &comment);
        if (comment)
            add_line(writer, (Line){.kind = LINE_COMMENT, .depth = depth, .text = comment});
        add_guard(writer, depth, condition,
                  "no migrated instance took this side of the if constexpr");
    }
}

// Where only a comment tells what a parameter decides, a new value fails until someone has read it.
static void guard_doubted_parameters(Writer *writer) {
    IR_FOR_EACH (const Parameter, parameter, writer->body.parameters)
        if (parameter->is_doubted)
            add_guard(writer, 0, choice_of_new_value(&writer->body, parameter),
                      ir_format(writer->body.book->module,
                                "check the comments above against this %s, then add it to the #if",
                                parameter->name));
}

static void write_rows(Writer *writer, guint first, guint end, Set context) {
    while (first < end) {
        Row *row = writer->body.rows->pdata[first];
        if (!writer->nesting)
            guard_branches_before(writer, row, first + 1 == end);
        if (!is_within(writer, context, set_of(writer, first))) {
            first = write_choice(writer, first, end, context);
            continue;
        }
        write_remarks(writer, row, true);
        Line line = *row->line;
        line.text = row->text;
        line.comment = line.comment ? line.comment : row->formula;
        add_line(writer, line);
        first++;
    }
}

static const char *argument_of(const Parameter *parameter, guint index) {
    return parameter->values[index] ? parameter->values[index] : "_";
}

static bool gives_copy(const char *body, const GPtrArray *parameters, guint index,
                       const Piece *copy) {
    struct cto_bindings bindings = {.count = parameters->len};
    for (guint i = 0; i < parameters->len; i++) {
        bindings.parameters[i] = cto_span_of(((const Parameter *)parameters->pdata[i])->name);
        bindings.arguments[i] = cto_span_of(argument_of(parameters->pdata[i], index));
    }
    g_autofree char *text = NULL;
    size_t size;
    const char *place;
    FILE *stream = open_memstream(&text, &size);
    const bool is_written =
        stream && !cto_template_write(stream, cto_span_of(body), &bindings, &place);
    return stream && fclose(stream) == 0 && is_written && text_digest(text) == piece_digest(copy);
}

static Piece *instance_line(IrModule *module, const GPtrArray *parameters, guint index) {
    const Parameter *names = parameters->pdata[0];
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "CTO_INSTANCE(%s, %s", names->values[index], names->name);
    for (guint i = 1; i < parameters->len; i++)
        g_string_append_printf(text, ", %s", argument_of(parameters->pdata[i], index));
    Piece *instance = piece_create(module, PIECE_INSTANCE, names->values[index]);
    piece_add_line(module, instance, (Line){.text = ir_format(module, "%s)", text->str)});
    return instance;
}

static void enclose(const Writer *writer, const GPtrArray *parameters) {
    IrModule *module = writer->body.book->module;
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0; i < parameters->len; i++)
        g_string_append_printf(list, "%s%s", i ? "," LINE_BREAK : "",
                               ((const Parameter *)parameters->pdata[i])->name);
    Line *head = IR_NEW(module, Line);
    head->text = ir_format(module, "CTO_TEMPLATE(" GROUP_OPEN "%s" GROUP_CLOSE ")", list->str);
    g_ptr_array_insert(writer->template->lines, 0, head);
    add_line(writer, (Line){.text = "CTO_END_TEMPLATE"});
}

static unsigned cost_of(const Piece *piece) {
    unsigned cost = 1;
    for (guint i = 0; i < piece->lines->len; i++) {
        const Line *line = piece->lines->pdata[i];
        cost += line->kind == LINE_COMMENT ? 0 : 1 + strlen(line->text) / DRAFT_WIDTH;
    }
    return cost;
}

static unsigned cost_of_all(const GPtrArray *pieces) {
    unsigned cost = 0;
    for (guint i = 0; i < pieces->len; i++)
        cost += cost_of(pieces->pdata[i]);
    return cost;
}

// The name that the author wrote, or else the parts that all the copies' names have.
static const char *template_name(IrModule *module, const Token *written, const GPtrArray *copies,
                                 GHashTable *names) {
    const char *first = ((const Piece *)copies->pdata[0])->name;
    g_autofree char *own = written ? token_copy(written) : NULL;
    g_autoptr(GString) name =
        g_string_new(own && *own && g_str_has_prefix(first, own) ? own : NULL);
    g_auto(GStrv) parts = g_strsplit(name->len ? "" : first, "_", 0);
    for (char **part = parts; *part; part++) {
        bool is_common = **part && (name->len || word_is_name(*part));
        const char *enclosed = ir_format(module, "_%s_", *part);
        for (guint i = 1; is_common && i < copies->len; i++)
            is_common = strstr(ir_format(module, "_%s_", ((const Piece *)copies->pdata[i])->name),
                               enclosed);
        if (is_common)
            g_string_append_printf(name, "%s%s", name->len ? "_" : "", *part);
    }
    const char *stem = ir_string(module, name->len ? name->str : first), *unique = stem;
    for (int number = 2; g_hash_table_contains(names, unique) ||
                         g_hash_table_contains(names, ir_format(module, "%s_template", unique));
         number++)
        unique = ir_format(module, "%s_%d", stem, number);
    return unique;
}

static const Token *token_at_origin(Sources *sources, IrOrigin origin) {
    const SourceFile *file =
        origin.file && sources ? sources_load(sources, origin.file, NULL) : NULL;
    if (!file || origin.line - 1 >= file->line_starts->len)
        return NULL;
    const unsigned start = g_array_index(file->line_starts, unsigned, origin.line - 1);
    return token_at((SourceLocation){file, MIN(start + origin.column - 1, file->length)});
}

static Sharing *with_instances(const Writer *writer) {
    IrModule *module = writer->body.book->module;
    const GPtrArray *copies = writer->body.pieces;
    g_autoptr(GPtrArray) used = g_ptr_array_new();
    for (guint i = 0; i < writer->body.parameters->len; i++)
        if (((const Parameter *)writer->body.parameters->pdata[i])->is_used)
            g_ptr_array_add(used, writer->body.parameters->pdata[i]);
    if (used->len > MOST_PARAMETERS)
        return NULL;
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < writer->template->lines->len; i++)
        line_write(text, writer->template->lines->pdata[i]);
    Sharing *sharing = IR_NEW(module, Sharing);
    *sharing = (Sharing){writer->template, (GPtrArray *)copies, ir_list(module), 0};
    for (guint i = 0; i < copies->len; i++) {
        const Piece *copy = copies->pdata[i];
        if (!gives_copy(text->str, used, i, copy))
            return NULL;
        g_ptr_array_add(sharing->instances, instance_line(module, used, i));
        g_ptr_array_extend(sharing->template->includes, copy->includes, NULL, NULL);
    }
    enclose(writer, used);
    sharing->cost = cost_of(sharing->template) + cost_of_all(sharing->instances) - copies->len -
                    writer->guard_lines;
    return sharing;
}

// NULL unless it is right, and shorter than the copies.
static Sharing *share(Phrasebook *book, Sources *sources, const GPtrArray *copies,
                      GHashTable *names) {
    IrModule *module = book->module;
    GPtrArray *rows = copies->len > 1 ? rows_align(book, copies) : NULL;
    if (!rows)
        return NULL;
    const Piece *first = copies->pdata[0];
    const Token *start = token_at_origin(sources, first->origin);
    g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) branches = branches_find(first->kind >= PIECE_FUNCTION ? start : NULL);
    Writer writer = {.body = {book, start, copies, rows, ir_list(module), taken},
                     .branches = branches};
    parameters_find(&writer.body, template_name(module, start, copies, names));
    writer.template = piece_create(module, PIECE_TEMPLATE,
                                   ((const Parameter *)writer.body.parameters->pdata[0])->name);
    writer.template->comment = first->comment;
    write_rows(&writer, 0, rows->len, memset(ir_allocate(module, copies->len), 1, copies->len));
    guard_doubted_parameters(&writer);
    Sharing *sharing = with_instances(&writer);
    return sharing && sharing->cost < cost_of_all(copies) ? sharing : NULL;
}

// The same for the copies of one declaration. Those that we made differ by the numbers in their
// names.
static const char *place_of(Phrasebook *book, const Piece *piece) {
    IrModule *module = book->module;
    if (piece->origin.file)
        return ir_format(module, "%d %u %u %s", piece->kind, piece->origin.line,
                         piece->origin.column, piece->origin.file);
    const char *last = strrchr(piece->name, '_');
    return last && g_ascii_isdigit(last[1])
               ? ir_format(module, "%.*s", (int)(last - piece->name), piece->name)
               : piece->name;
}

static const char *outline_of(Phrasebook *book, const Piece *piece) {
    return ir_format(book->module, "%x", rows_outline(book, piece));
}

// Lists of the pieces that have the same key, in their order.
static GPtrArray *grouped(Phrasebook *book, const GPtrArray *pieces,
                          const char *(*key_of)(Phrasebook *, const Piece *)) {
    GPtrArray *groups = ir_list(book->module);
    g_autoptr(GHashTable) known = g_hash_table_new(g_str_hash, g_str_equal);
    IR_FOR_EACH (Piece, piece, pieces) {
        const char *key = key_of(book, piece);
        if (!g_hash_table_contains(known, key)) {
            g_ptr_array_add(groups, ir_list(book->module));
            g_hash_table_insert(known, (void *)key, groups->pdata[groups->len - 1]);
        }
        g_ptr_array_add(g_hash_table_lookup(known, key), piece);
    }
    return groups;
}

static bool keep(GPtrArray *found, Sharing *sharing, GHashTable *names) {
    if (sharing) {
        g_ptr_array_add(found, sharing);
        string_set_add(names, sharing->template->name);
    }
    return sharing;
}

static bool can_share(const Piece *piece) {
    return piece->kind == PIECE_FUNCTION ||
           (piece->origin.file && (piece->kind == PIECE_RECORD || piece->kind == PIECE_TABLE ||
                                   piece->kind == PIECE_KERNEL));
}

GPtrArray *sharing_find(Phrasebook *book, Sources *sources, const GPtrArray *pieces,
                        GHashTable *names) {
    g_autoptr(GPtrArray) candidates = g_ptr_array_new();
    IR_FOR_EACH (Piece, piece, pieces)
        if (can_share(piece))
            g_ptr_array_add(candidates, piece);
    GPtrArray *found = ir_list(book->module);
    const GPtrArray *declarations = grouped(book, candidates, place_of);
    IR_FOR_EACH (const GPtrArray, copies, declarations) {
        if (copies->len < 2 || keep(found, share(book, sources, copies, names), names))
            continue;
        const GPtrArray *kinds = grouped(book, copies, outline_of);
        for (guint i = 0; kinds->len > 1 && i < kinds->len; i++)
            keep(found, share(book, sources, kinds->pdata[i], names), names);
    }
    return found;
}

void sharing_shorten(IrModule *module, Draft *draft) {
    Phrasebook book = phrasebook_open(module);
    g_autoptr(GPtrArray) functions = g_ptr_array_new();
    IR_FOR_EACH (Piece, piece, draft->pieces) {
        g_hash_table_insert(book.declared, (void *)phrasebook_intern(&book, piece->name), piece);
        if (piece->kind >= PIECE_FUNCTION)
            g_ptr_array_add(functions, piece);
    }
    g_autoptr(GHashTable) names = string_set_create();
    g_autoptr(GHashTable) instances = g_hash_table_new(NULL, NULL);
    const GPtrArray *found = sharing_find(&book, NULL, functions, names);
    GPtrArray *pieces = ir_list(module);
    IR_FOR_EACH (const Sharing, sharing, found) {
        g_ptr_array_add(pieces, sharing->template);
        for (guint i = 0; i < sharing->copies->len; i++)
            g_hash_table_insert(instances, sharing->copies->pdata[i], sharing->instances->pdata[i]);
    }
    IR_FOR_EACH (Piece, piece, draft->pieces) {
        Piece *instance = g_hash_table_lookup(instances, piece);
        g_ptr_array_add(pieces, instance ? instance : piece);
    }
    draft->pieces = pieces;
    phrasebook_close(&book);
}
