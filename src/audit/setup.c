#include "audit/setup.h"

#include <string.h>

#include "audit/read/heading.h"
#include "audit/read/sheet.h"
#include "base/text.h"

/* A bare number is in kilograms, which is not what "250,500g" means. */
static bool mixes_units(const Cells *cells)
{
    bool has_bare = false, has_other = false;
    for (int i = 0; i < cells->list.count; i++) {
        const char *unit = cells_at(cells, i) + strspn(cells_at(cells, i), "0123456789.,eE+- ");
        has_bare |= unit[0] == '\0';
        has_other |= unit[0] >= 'A' && unit[0] <= 'z' && !text_starts_with(unit, "kg");
    }
    return has_bare && has_other;
}

static Status read_masses(AuditSetup *setup, const char *text, Diagnostics *diagnostics)
{
    Notation notation = {.separator = strchr(text, ';') ? ';' : ','};
    Cells cells = {0};
    Buffer problem = {0};
    cells_split(&cells, text, notation.separator);
    if (cells.list.count > MOST_BODIES) {
        buffer_printf(&problem, "a file may have %d bodies; give no more masses", MOST_BODIES);
    }
    for (int i = 0; i < cells.list.count && problem.length == 0; i++) {
        Reading *mass = &setup->masses[setup->mass_count++];
        if (cells_at(&cells, i)[0] == '\0' ||
            (number_read(&notation, cells_at(&cells, i), DIMENSION_MASS, 1, mass, &problem) &&
             !(mass->value > 0))) {
            buffer_append_string(&problem, "each mass must be above 0; write them as in 250g,500g "
                                           "or 0.25,0.5");
        }
    }
    if (problem.length == 0 && mixes_units(&cells)) {
        buffer_append_string(&problem, "only some have a unit; give each its own, as in 250g,500g");
    }
    Status status = problem.length > 0 ? diagnostics_error(diagnostics, NOWHERE, "--mass %s: %s",
                                                           text, problem.bytes)
                                       : STATUS_OK;
    buffer_free(&problem);
    cells_free(&cells);
    return status;
}

static Status read_flips(AuditSetup *setup, const char *text, Diagnostics *diagnostics)
{
    for (const char *at = text;; at += 2) {
        if (*at < '1' || *at >= '1' + MOST_BODIES || (at[1] != ',' && at[1] != '\0')) {
            return diagnostics_error(diagnostics, NOWHERE,
                                     "--flip %s names no body; give its number in the file's "
                                     "order, as in --flip 2",
                                     text);
        }
        setup->flipped |= 1U << (*at - '1');
        if (at[1] == '\0') {
            return STATUS_OK;
        }
    }
}

Status audit_setup_read(AuditSetup *setup, AuditOptions options, Diagnostics *diagnostics)
{
    *setup = (AuditSetup){.columns = options.columns};
    if (options.unit) {
        Unit unit;
        if (!heading_find_unit(options.unit, DIMENSION_LENGTH, &unit)) {
            return diagnostics_error(diagnostics, NOWHERE, "--unit %s is no unit of length; use %s",
                                     options.unit, dimension_usual_units(DIMENSION_LENGTH));
        }
        setup->length_unit = unit_size(&unit);
    }
    Status status = options.mass ? read_masses(setup, options.mass, diagnostics) : STATUS_OK;
    return status == STATUS_OK && options.flip ? read_flips(setup, options.flip, diagnostics)
                                               : status;
}

Status audit_setup_check(const AuditSetup *setup, int bodies, Diagnostics *diagnostics)
{
    const char *noun = bodies == 1 ? "body" : "bodies";
    if (setup->mass_count > 1 && setup->mass_count != bodies) {
        return diagnostics_error(diagnostics, NOWHERE,
                                 "--mass gives %d masses, but the file has %d %s; give one for "
                                 "each, or pick the columns with --columns",
                                 setup->mass_count, bodies, noun);
    }
    if (setup->flipped >> bodies != 0) {
        return diagnostics_error(diagnostics, NOWHERE,
                                 "--flip names a body beyond the file's %d %s; count from 1",
                                 bodies, noun);
    }
    return STATUS_OK;
}
