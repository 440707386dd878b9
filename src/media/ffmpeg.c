#include "media/ffmpeg.h"

#include <errno.h>
#include <string.h>

#include "base/text.h"
#include "base/utf8.h"
#include "platform/interrupt.h"

enum {
    QUOTED_LINES = 3, /* at each end: the cause comes first, and a summary last */
    QUOTED_WIDTH = 240,
    PATIENCE_SECONDS = 30
};

static const char *chosen_program(void)
{
    const char *name = getenv("CAROM_FFMPEG");
    return name && name[0] ? name : NULL;
}

static const char *program(void)
{
    const char *chosen = chosen_program();
    return chosen ? chosen : "ffmpeg";
}

void ffmpeg_add(Ffmpeg *ffmpeg, const char *format, ...)
{
    Buffer words = {0};
    if (ffmpeg->arguments.count == 0) {
        ARRAY_PUSH(&ffmpeg->arguments, memory_copy_string(program()));
        buffer_append_string(&words, ffmpeg->shows_banner ? "" : "-hide_banner -loglevel error ");
        /* Without -xerror, ffmpeg 5 exits with 0 after a failed write. */
        buffer_append_string(&words, "-nostdin -xerror ");
    }
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&words, format, arguments);
    va_end(arguments);
    for (char *rest = words.bytes, *word; (word = text_next_word(&rest, " "));) {
        ARRAY_PUSH(&ffmpeg->arguments, memory_copy_string(word));
    }
    buffer_free(&words);
}

void ffmpeg_add_file(Ffmpeg *ffmpeg, const char *path)
{
    ARRAY_PUSH(&ffmpeg->arguments, string_printf("file:%s", path));
}

Status ffmpeg_start(Ffmpeg *ffmpeg, Diagnostics *diagnostics)
{
    ARRAY_PUSH(&ffmpeg->arguments, NULL);
    int error = child_start(&ffmpeg->child, ffmpeg->arguments.items);
    ffmpeg->started = !error;
    if (!error) {
        ffmpeg->child.patience = PATIENCE_SECONDS;
        ffmpeg->child.watched_path = ffmpeg->output_path;
        return STATUS_OK;
    }
    if (chosen_program()) {
        return diagnostics_failure(diagnostics,
                                   "cannot run %s, which CAROM_FFMPEG names as ffmpeg: %s; correct "
                                   "CAROM_FFMPEG, or unset it to use the ffmpeg on PATH",
                                   program(), strerror(error));
    }
    return diagnostics_failure(diagnostics,
                               "cannot run ffmpeg, which makes the video: %s; install it (on "
                               "Debian: sudo apt install ffmpeg) or name it in CAROM_FFMPEG",
                               error == ENOENT ? "it is not on PATH" : strerror(error));
}

static void quote_line(Buffer *quote, const char *line)
{
    buffer_append_string(quote, quote->length > 0 ? " | " : "");
    for (int width = 0; *line && width < QUOTED_WIDTH; width++) {
        utf8_append(quote, utf8_printable(utf8_next(&line)));
    }
}

static void quote_printed(Buffer *quote, const Buffer *printed)
{
    char *text = memory_copy_string(buffer_string(printed));
    ARRAY(const char *) lines = {0};
    for (char *rest = text, *line; (line = text_next_word(&rest, "\r\n"));) {
        if (lines.count == 0 || strcmp(line, lines.items[lines.count - 1]) != 0) {
            ARRAY_PUSH(&lines, line);
        }
    }
    for (int i = 0; i < lines.count; i++) {
        if (i < QUOTED_LINES || i >= lines.count - QUOTED_LINES) {
            quote_line(quote, lines.items[i]);
        } else if (i == QUOTED_LINES) {
            quote_line(quote, "...");
        }
    }
    ARRAY_FREE(&lines);
    free(text);
}

/* The system's words for it, or NULL. ffmpeg buries them in lines about muxers and trailers. */
static const char *lack_of_room(const Buffer *printed)
{
    static const int errors[] = {ENOSPC, EDQUOT, EFBIG};
    for (int i = 0; i < COUNT_OF(errors); i++) {
        if (strstr(buffer_string(printed), strerror(errors[i]))) {
            return strerror(errors[i]);
        }
    }
    return NULL;
}

Status ffmpeg_blame(const Ffmpeg *ffmpeg, const char *fault, Diagnostics *diagnostics)
{
    const char *lack = lack_of_room(&ffmpeg->child.printed);
    if (lack) {
        return diagnostics_failure(
            diagnostics,
            "ffmpeg cannot write the video: %s; free some space, or write to another disk", lack);
    }
    Buffer quote = {0};
    quote_printed(&quote, &ffmpeg->child.printed);
    const char *said = buffer_string(&quote);
    Status status = diagnostics_failure(
        diagnostics, "ffmpeg %s%s%s%s; check that it works, or name another ffmpeg in CAROM_FFMPEG",
        fault, said[0] ? ", saying \"" : "", said, said[0] ? "\"" : "");
    buffer_free(&quote);
    return status;
}

static Status explain_end(const Ffmpeg *ffmpeg, Diagnostics *diagnostics)
{
    const Child *child = &ffmpeg->child;
    if (interrupt_signal()) {
        return STATUS_INTERRUPTED;
    }
    if (child->flooded) {
        return ffmpeg_blame(ffmpeg, "printed messages without end", diagnostics);
    }
    if (child->signal == 0 && child->exit_status == 0) {
        return ffmpeg_blame(ffmpeg, "stopped before it had read the whole video", diagnostics);
    }
    char *fault =
        child->stalled
            ? string_printf("has taken nothing and written nothing for %g s, and was stopped",
                            child->patience)
        : child->signal ? string_printf("was ended by signal %d (%s)", child->signal,
                                        child_signal_name(child->signal))
                        : string_printf("failed with exit status %d", child->exit_status);
    Status status = ffmpeg_blame(ffmpeg, fault, diagnostics);
    free(fault);
    return status;
}

Status ffmpeg_write(Ffmpeg *ffmpeg, const void *bytes, size_t count, Diagnostics *diagnostics)
{
    if (child_write(&ffmpeg->child, bytes, count)) {
        return STATUS_OK;
    }
    child_finish(&ffmpeg->child);
    return explain_end(ffmpeg, diagnostics);
}

Status ffmpeg_finish(Ffmpeg *ffmpeg, Diagnostics *diagnostics)
{
    return child_finish(&ffmpeg->child) ? STATUS_OK : explain_end(ffmpeg, diagnostics);
}

void ffmpeg_free(Ffmpeg *ffmpeg)
{
    if (ffmpeg->started) {
        child_free(&ffmpeg->child);
    }
    for (int i = 0; i < ffmpeg->arguments.count; i++) {
        free(ffmpeg->arguments.items[i]);
    }
    ARRAY_FREE(&ffmpeg->arguments);
}
