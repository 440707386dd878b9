#include "sheet/sheet.h"

#include "platform/interrupt.h"
#include "report/html/markup.h"
#include "sheet/pages.h"
#include "words/report.h"
#include "words/sheet.h"

enum {
    LETTERS = 26
};

struct Sheet {
    SheetPlan plan;
    Pages *versions;
    int version_count;
    int added;
    Language language; /* the first problem's */
    Label title;
};

Sheet *sheet_create(SheetPlan plan)
{
    Sheet *sheet = memory_allocate(1, sizeof *sheet);
    sheet->plan = plan;
    sheet->version_count = plan.versions > 0 ? plan.versions : 1;
    sheet->versions = memory_allocate((size_t)sheet->version_count, sizeof *sheet->versions);
    return sheet;
}

void sheet_destroy(Sheet *sheet)
{
    for (int i = 0; i < sheet->version_count; i++) {
        pages_free(&sheet->versions[i]);
    }
    free(sheet->versions);
    free(sheet);
}

/* A to Z, then AA, AB and so on. */
static Label version_letters(int version)
{
    const char first[] = {(char)('A' + version / LETTERS - 1), '\0'};
    const char last[] = {(char)('A' + version % LETTERS), '\0'};
    return LABEL("{1}{2}", version < LETTERS ? "" : first, last);
}

Status sheet_add(Sheet *sheet, const Exercise *exercise, LessonSource source,
                 Diagnostics *diagnostics)
{
    bool is_alone = sheet->plan.problem_count == 1;
    if (sheet->added++ == 0) {
        sheet->language = exercise->lesson->panels[0].presentation.video.language;
        sheet->title = LABEL(is_alone && *exercise->title ? "{1}: {2}" : "{1}",
                             sheet_words(sheet->language)->worksheet, exercise->title);
    }
    int number = is_alone ? 0 : sheet->added;
    if (sheet->plan.versions == 0) {
        return pages_add(sheet->versions, exercise, number, "", diagnostics);
    }
    Variants *variants = variants_create(exercise, source, sheet->plan.seed, diagnostics);
    Status status = STATUS_OK;
    for (int i = 0; status == STATUS_OK && i < sheet->version_count; i++) {
        const Exercise *variant = NULL;
        status = interrupt_signal() ? STATUS_INTERRUPTED
                                    : variants_next(variants, &variant, diagnostics);
        if (status == STATUS_OK) {
            status = pages_add(&sheet->versions[i], variant, number, version_letters(i).text,
                               diagnostics);
        }
    }
    variants_destroy(variants);
    return status;
}

static void write_marking_table(const Sheet *sheet, Buffer *out)
{
    const SheetWords *words = sheet_words(sheet->language);
    WRITE(out,
          "<section class=\"key\">\n<p class=\"head\"><b>{1}</b></p>\n<h1>{2}</h1>\n"
          "<table class=\"marking\">\n",
          words->key, words->all_answers);
    for (int i = 0; i < sheet->version_count; i++) {
        buffer_append_string(out, buffer_string(&sheet->versions[i].answers));
    }
    WRITE(out, "</table>\n</section>\n");
}

void sheet_write(const Sheet *sheet, Buffer *out)
{
    html_begin(out, report_words(sheet->language)->language, sheet->title.text, PAGES_STYLE);
    for (int i = 0; i < sheet->version_count; i++) {
        buffer_append_string(out, buffer_string(&sheet->versions[i].problems));
    }
    if (sheet->added * sheet->version_count > 1 && sheet->versions[0].answers.length > 0) {
        write_marking_table(sheet, out);
    }
    for (int i = 0; i < sheet->version_count; i++) {
        buffer_append_string(out, buffer_string(&sheet->versions[i].solutions));
    }
    html_end(out);
}
