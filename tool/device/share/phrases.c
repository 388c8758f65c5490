// Splits each distinct line once.
#include "device/share/phrases.h"

#include "../runtime-helpers/kernel_text/outline.h"
#include "base/strings.h"

#define BLANKS " " GROUP_OPEN GROUP_CLOSE LINE_BREAK

Phrasebook phrasebook_open(IrModule *module) {
    return (Phrasebook){module, g_hash_table_new(g_str_hash, g_str_equal),
                        g_hash_table_new(g_str_hash, g_str_equal), g_hash_table_new(NULL, NULL)};
}

void phrasebook_close(Phrasebook *book) {
    g_hash_table_unref(book->texts);
    g_hash_table_unref(book->phrases);
    g_hash_table_unref(book->declared);
}

const char *phrasebook_intern(Phrasebook *book, const char *text) {
    const char *known = g_hash_table_lookup(book->texts, text);
    if (!known)
        g_hash_table_add(book->texts, (void *)(known = ir_string(book->module, text)));
    return known;
}

static const char *intern_part(Phrasebook *book, const char *begin, const char *end) {
    g_autofree char *text = g_strndup(begin, (size_t)(end - begin));
    return phrasebook_intern(book, text);
}

bool word_is_name(const char *text) { return cto_is_name((struct cto_span){text, text}); }

// A number is one word, with its sign if it is a whole value.
static const char *end_of_word(const char *text, const char *previous) {
    const char *end = text + (*text == '-' && *previous == '=');
    if (!g_ascii_isdigit(end[*end == '.']))
        return cto_token_at(text).begin == text ? cto_token_at(text).end : text + 1;
    for (end++; cto_is_name_byte(*end) || *end == '.' ||
                (*end && strchr("+-", *end) && strchr("eEpP", end[-1]));)
        end++;
    return end;
}

static bool is_address_space(const char *text) {
    return string_is_any(text, "__global", "__local", "__constant", "CTO_TAGGED");
}

static bool is_built_in_type(const char *text) {
    g_autofree char *scalar = g_strndup(text, strcspn(text, G_CSET_DIGITS));
    return string_is_any(scalar + (*scalar == 'u'), "char", "short", "int", "long", "float",
                         "double", "bool", "void", "size_t");
}

static bool may_differ(const Phrasebook *book, const Word *word) {
    const char *text = word->text;
    if (!word_is_name(text))
        return g_ascii_isdigit(*text) || (*text && text[1]);
    if (word->is_member || string_is_any(text, "if", "for", "while", "switch", "return"))
        return false;
    return *word[1].text == '(' || g_hash_table_contains(book->declared, text) ||
           string_is_any(text, "true", "false") || is_built_in_type(text);
}

// Past the hidden parameters or arguments, or the alignment, that `text` starts with.
static const char *skip_extras(const char *text) {
    static const char alignment[] = " __attribute__((aligned(";
    if (g_str_has_prefix(text, alignment))
        return cto_group_at(strchr(text, '(')).end;
    while (*text == ',') {
        const char *end = text + 1 + strcspn(text + 1, ",()\"" GROUP_OPEN GROUP_CLOSE), *name = end;
        while (cto_is_name_byte(name[-1]))
            name--;
        if (!g_str_has_prefix(name, "cto_") || !strchr("," GROUP_CLOSE, *end))
            break;
        text = end;
    }
    return text;
}

static GArray *read_words(Phrasebook *book, const char *text) {
    GArray *words = g_array_new(false, false, sizeof(Word));
    const char *nothing = phrasebook_intern(book, ""), *previous = nothing;
    const struct cto_span line = {text, text};
    for (Word word = {.space = nothing}; !word.text || *word.text;) {
        const char *extra = text;
        if (word.space == nothing)
            word.extra = intern_part(book, extra, text = skip_extras(text));
        const char *begin = text + strspn(text, BLANKS);
        const char *end = *begin ? end_of_word(begin, previous) : begin;
        if (word.space == nothing)
            word.before = intern_part(book, text, begin);
        else if (begin > text + 1)
            word.before = phrasebook_intern(book, ir_format(book->module, "%s%.*s", word.before,
                                                            (int)(begin - text - 1), text + 1));
        word.is_member = text > line.begin && !previous[1] &&
                         cto_selects_member(line, (struct cto_span){text - 1, text});
        previous = word.text = intern_part(book, begin, end);
        text = end;
        if (is_address_space(word.text) && word.space == nothing) {
            word.space = word.text;
        } else {
            g_array_append_val(words, word);
            word.space = nothing;
        }
    }
    return words;
}

const Phrase *phrase_of(Phrasebook *book, const Line *line) {
    Phrase *phrase = g_hash_table_lookup(book->phrases, line->text);
    if (phrase)
        return phrase;
    g_autoptr(GArray) words = read_words(book, line->text);
    phrase = IR_NEW(book->module, Phrase);
    phrase->count = words->len;
    phrase->words = memcpy(ir_allocate(book->module, words->len * sizeof(Word)), words->data,
                           words->len * sizeof(Word));
    g_autoptr(GString) shape = g_string_new(NULL);
    for (const Word *word = phrase->words; *word->text; word++)
        g_string_append_c(g_string_append(shape, may_differ(book, word) ? "@" : word->text), ' ');
    phrase->shape = phrasebook_intern(book, shape->str);
    g_hash_table_insert(book->phrases, (void *)line->text, phrase);
    return phrase;
}

// FNV-1a.
uint64_t text_digest(const char *text) {
    uint64_t digest = 0xcbf29ce484222325;
    for (struct cto_span token = cto_token_at(text); *token.begin; token = cto_token_at(token.end))
        for (const char *byte = token.begin; byte <= token.end; byte++)
            digest = (digest ^ (byte < token.end ? (unsigned char)*byte : 0)) * 0x100000001b3;
    return digest;
}

uint64_t piece_digest(const Piece *piece) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < piece->lines->len; i++) {
        const Line *line = piece->lines->pdata[i];
        if (line->kind != LINE_COMMENT)
            g_string_append_c(g_string_append(text, line->text), '\n');
    }
    return text_digest(g_strdelimit(text->str, BLANKS, ' '));
}
