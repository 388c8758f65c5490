// The JSON and SARIF reports. docs/command-line.md describes the JSON.
#include "output/report.h"

#include "base/paths.h"
#include "base/strings.h"
#include "output/files.h"

#include <cJSON.h>

enum { REPORT_VERSION = 1 };

static void add_text(cJSON *object, const char *key, const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    cJSON_AddStringToObject(object, key, valid);
}

static cJSON *append_object(cJSON *array) {
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToArray(array, object);
    return object;
}

static GString *finish(cJSON *root) {
    g_autofree char *text = cJSON_Print(root);
    cJSON_Delete(root);
    return g_string_append_c(g_string_new(text), '\n');
}

static void add_tally(cJSON *object, const Tally *tally) {
    cJSON_AddNumberToObject(object, "migrated", tally->migrated);
    cJSON_AddNumberToObject(object, "not_migrated", tally->refused);
    cJSON_AddNumberToObject(object, "percent", tally_percent(tally));
    if (tally->name && !tally->file)
        return;
    cJSON_AddNumberToObject(object, "errors", tally->errors);
    cJSON_AddNumberToObject(object, "warnings", tally->warnings);
}

static void add_tallies(cJSON *array, const char *key, const GPtrArray *tallies) {
    for (unsigned i = 0; i < tallies->len; i++) {
        cJSON *object = append_object(array);
        add_text(object, key, ((const Tally *)tallies->pdata[i])->name);
        add_tally(object, tallies->pdata[i]);
    }
}

static void add_diagnostic(cJSON *object, const Summary *summary, const Diagnostic *diagnostic) {
    SourceLocation location = diagnostic->location;
    if (location.file) {
        add_text(object, "file", summary_file_name(summary, location.file));
        cJSON_AddNumberToObject(object, "line", source_line(location));
        cJSON_AddNumberToObject(object, "column", source_column(location));
    }
    add_text(object, "severity", severity_name(diagnostic->severity));
    add_text(object, "name", diagnostic->name);
    add_text(object, "message", diagnostic->message);
}

GString *report_json(const Summary *summary) {
    cJSON *root = cJSON_CreateObject();
    cJSON_AddNumberToObject(root, "version", REPORT_VERSION);
    cJSON *total = cJSON_AddObjectToObject(root, "summary");
    cJSON_AddNumberToObject(total, "files", summary->files->len);
    cJSON_AddNumberToObject(total, "files_migrated", summary->files_migrated);
    add_tally(total, &summary->total);
    add_tallies(cJSON_AddArrayToObject(root, "files"), "path", summary->files);
    add_tallies(cJSON_AddArrayToObject(root, "apis"), "name", summary->names);
    cJSON *list = cJSON_AddArrayToObject(root, "diagnostics");
    const GPtrArray *diagnostics = diagnostics_sorted(summary->whole->diagnostics);
    for (unsigned i = 0; i < diagnostics->len; i++)
        add_diagnostic(append_object(list), summary, diagnostics->pdata[i]);
    list = cJSON_AddArrayToObject(root, "nvidia_only_kernels");
    for (unsigned i = 0; i < summary->nvidia_only->len; i++)
        add_diagnostic(append_object(list), summary, summary->nvidia_only->pdata[i]);
    list = cJSON_AddArrayToObject(root, "dropped_device_code");
    for (unsigned i = 0; i < summary->dropped->len; i++) {
        const Use *function = summary->dropped->pdata[i];
        cJSON *object = append_object(list);
        add_text(object, "file", summary_file_name(summary, function->location.file));
        cJSON_AddNumberToObject(object, "line", source_line(function->location));
        add_text(object, "name", function->name);
    }
    return finish(root);
}

static void add_sarif_location(cJSON *result, const Summary *summary, SourceLocation location) {
    cJSON *place = cJSON_AddObjectToObject(
        append_object(cJSON_AddArrayToObject(result, "locations")), "physicalLocation");
    cJSON *artifact = cJSON_AddObjectToObject(place, "artifactLocation");
    g_autofree char *uri =
        g_uri_escape_string(summary_file_name(summary, location.file), "/", false);
    add_text(artifact, "uri", uri);
    add_text(artifact, "uriBaseId", "IN_ROOT");
    // SARIF counts characters, not bytes.
    const char *line = location.file->text + source_line_range(location).begin;
    g_autofree char *before = g_utf8_make_valid(line, source_column(location) - 1);
    cJSON *region = cJSON_AddObjectToObject(place, "region");
    cJSON_AddNumberToObject(region, "startLine", source_line(location));
    cJSON_AddNumberToObject(region, "startColumn", (double)g_utf8_strlen(before, -1) + 1);
}

GString *report_sarif(const Summary *summary) {
    cJSON *root = cJSON_CreateObject();
    add_text(root, "version", "2.1.0");
    add_text(root, "$schema", "https://json.schemastore.org/sarif-2.1.0.json");
    cJSON *run = append_object(cJSON_AddArrayToObject(root, "runs"));
    cJSON *driver = cJSON_AddObjectToObject(cJSON_AddObjectToObject(run, "tool"), "driver");
    add_text(driver, "name", "cutover");
    add_text(driver, "version", CUTOVER_VERSION);
    add_text(run, "columnKind", "unicodeCodePoints");
    g_autofree char *folder = g_build_path("/", summary->in_root, "/", NULL);
    g_autofree char *uri = g_filename_to_uri(folder, NULL, NULL);
    add_text(cJSON_AddObjectToObject(cJSON_AddObjectToObject(run, "originalUriBaseIds"), "IN_ROOT"),
             "uri", uri);

    cJSON *rules = cJSON_AddArrayToObject(driver, "rules");
    cJSON *results = cJSON_AddArrayToObject(run, "results");
    g_autoptr(GHashTable) named = string_set_create();
    const GPtrArray *diagnostics = diagnostics_sorted(summary->whole->diagnostics);
    for (unsigned i = 0; i < diagnostics->len; i++) {
        const Diagnostic *diagnostic = diagnostics->pdata[i];
        if (string_set_add(named, diagnostic->name))
            add_text(append_object(rules), "id", diagnostic->name);
        cJSON *result = append_object(results);
        add_text(result, "ruleId", diagnostic->name);
        add_text(result, "level", severity_name(diagnostic->severity));
        add_text(cJSON_AddObjectToObject(result, "message"), "text", diagnostic->message);
        if (diagnostic->location.file)
            add_sarif_location(result, summary, diagnostic->location);
    }
    return finish(root);
}

bool report_write(const Summary *summary, const char *path, GError **error) {
    GString *report = g_str_has_suffix(path, ".html")    ? report_html(summary)
                      : g_str_has_suffix(path, ".sarif") ? report_sarif(summary)
                                                         : report_json(summary);
    g_autoptr(GBytes) text = g_string_free_to_bytes(report);
    return file_replace(path, text, 0666, error);
}
