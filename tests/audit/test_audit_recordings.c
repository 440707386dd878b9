/* Instruments' exports of one made-up run, in the shapes that each program gives them. */
#include <string.h>

#include "base/maths.h"
#include "base/random.h"
#include "support/auditing.h"
#include "support/testing.h"

#define MASSES ((AuditOptions){.mass = "600g,300g"})

/* 0.6 kg at 0.5 m/s meets 0.3 kg at rest, with e = 0.8. */
static const double HIT = 0.81, BEFORE[] = {0.5, 0}, AFTER[] = {0.2, 0.6};

static double place(int body, double time)
{
    return 0.6 + 0.15 * body + (time - HIT) * (time < HIT ? BEFORE[body] : AFTER[body]);
}

static void append_number(Buffer *text, const char *form, char code, int frame)
{
    double time = frame / 25.0;
    int body = code == 'b' || code == 'B' || code == 'w';
    double value = code == 't'                  ? time
                   : code == 'n'                ? frame
                   : code == 'v' || code == 'w' ? (time < HIT ? BEFORE : AFTER)[body]
                   : code == 'A' || code == 'B' ? 1000 * place(body, time)
                   : code == 'r'                ? 2 - place(1, time)
                                                : place(body, time);
    size_t start = text->length;
    buffer_printf(text, strchr(form, '^') ? "%.6E" : "%.5f", value);
    if (strpbrk(form, ";^")) {
        *strchr(text->bytes + start, '.') = ',';
    }
}

/* In the form of a row, @t is the time and @n the frame; @a and @b are positions in metres, @A and
 * @B in millimetres, and @r is @b seen from the far end; @v and @w are velocities. Semicolons bring
 * decimal commas, and ^ brings those with powers of ten. */
static char *export(const char *head, const char *form)
{
    Buffer text = {0};
    buffer_append_string(&text, head);
    for (int frame = 0; frame < 40; frame++) {
        for (const char *at = form; *at != '\0'; at++) {
            if (*at == '@') {
                append_number(&text, form, *++at, frame);
            } else if (*at != '^') {
                buffer_append(&text, at, 1);
            }
        }
        buffer_append_string(&text, "\n");
    }
    return text.bytes;
}

static Auditing audit_text(AuditOptions options, char *text)
{
    Auditing found = auditing_with(options, text, strlen(text), EXACTLY);
    free(text);
    return found;
}

static void assert_finds_the_hit(AuditOptions options, const char *head, const char *form, int runs)
{
    Auditing found = audit_text(options, export(head, form));
    if (found.rows.count != runs || found.failed || found.messages.length > 0) {
        fail_msg("%s gave %d rows, failed %#x and said: %s", head, found.rows.count, found.failed,
                 buffer_string(&found.messages));
    }
    for (int i = 0; i < found.rows.count; i++) {
        const AuditContact *contact = &found.rows.items[i].contact;
        assert_near(contact->time, HIT, 0.045);
        assert_vec2_near(contact->a.before, vec2(BEFORE[0], 0), 1e-4);
        assert_vec2_near(contact->a.after, vec2(AFTER[0], 0), 1e-4);
        assert_vec2_near(contact->b.before, vec2(BEFORE[1], 0), 1e-4);
        assert_vec2_near(contact->b.after, vec2(AFTER[1], 0), 1e-4);
        assert_near(contact->a.mass, 0.6, 1e-12);
    }
    auditing_free(&found);
}

TEST(reads_each_programs_export)
{
    static const char *const exports[][2] = {
        {"t,x1,x2\n", "@t,@a,@b"},
        {"# t x1 x2\n", "@t  @a @b"},
        {"time_s,xA_mm,xB_mm\n", "@t,@A,@B"},
        {"t,a_x,a_y,b_x,b_y\n", "@t,@a,1,@b,1"},
        {"Lab 5,,\nTime / s,Cart 1 (mm),Cart 2 (mm)\n", "@t,@A,@B"},
        {"시간(초),수레1 위치(m),수레2 위치(m)\n", "@t,@a,@b"},
        {"t,v1,v2\n", "@t,@v,@w"},
        {"t,ball,x,y\n", "@t,A,@a,0\n@t,B,@b,0"},
        {"fps = 25\nframe,x1,x2\n", "@n,@a,@b"},
        /* Tracker */
        {"\tmass A\t\t\t\tmass B\nt\tx\ty\tv_{x}\ta_{x}\tx\ty\tv\tpixelx\n",
         "@t\t@a\t2\t9\t9\t@b\t2\t9\t9"},
        {"#multi:\n,mass A,mass B,\nt,x,x,\n", "^@t,@a,@b,"},
        {"mass A,,,mass B,,\nt,x,y,t,x,y\n", "@t,@a,0,@t,@b,0"},
        /* Logger Pro and Graphical Analysis */
        {"\"Latest: Time (s)\",\"Latest: Position 1 (m)\",\"Latest: Velocity 1 (m/s)\","
         "\"Latest: Position 2 (m)\"\n",
         "@t,@a,7,@b"},
        {"VideoAnalysis: Time (s),VideoAnalysis: X (m),VideoAnalysis: Y (m),"
         "VideoAnalysis: X Velocity (m/s),VideoAnalysis: X 2 (m),VideoAnalysis: Y 2 (m)\n",
         "@t,@a,1,7,@b,1"},
        {"Vernier Format 2\ncarts.cmbl 1/2/2026 9:00:00 .\nLatest\nTime\tPosition 1\tPosition 2\n"
         "t\tx1\tx2\ns\tmm\tmm\n\n",
         "@t\t@A\t@B"},
        {"Data Set 1:Time(s),Data Set 1:Position Y(m),Data Set 1:Position G(m)\n", "@t,@a,@b"},
        /* Capstone, and phyphox */
        {"Time (s) Run #1;Position, Ch 1+2 (m) Run #1;Angle (rad) Run #1;Position, Ch 3+4 (m) Run "
         "#1\n",
         "@t;@a;3;@b"},
        {"Run #1,Run #1,Run #1\nTime (s),Position (m),Position (m)\n", "@t,@a,@b"},
        {"\"Time (s)\",\"Distance (mm)\",\"Distance 2 (mm)\"\n", "@t,@A,@B"},
        /* Qualisys, Vicon and OptiTrack */
        {"NO_OF_MARKERS\t2\nFREQUENCY\t25\nDATA_INCLUDED\t3D\nMARKER_NAMES\tp\tq\n",
         "@A\t5\t9\t@B\t5\t9"},
        {"FREQUENCY\t25\nMARKER_NAMES\tp\tq\nTRAJECTORY_TYPES\tMeasured\tMeasured\n"
         "Frame\tTime\tp X\tp Y\tp Z\tq X\tq Y\tq Z\t\n",
         "@n\t@t\t@A\t5\t9\t@B\t5\t9"},
        {"Trajectories\n25\n,,Lab:red,,,Lab:blue,,\nFrame,Sub "
         "Frame,X,Y,Z,X,Y,Z\n,,mm,mm,mm,mm,mm,mm\n",
         "@n,0,@A,5,9,@B,5,9"},
        {"Format Version,1.23,Export Frame Rate,25.000000,Length Units,Millimeters\n\n"
         ",Type,Rigid Body,Rigid Body,Rigid Body,Rigid "
         "Body,Marker,Marker,Marker\n,Name,P,P,P,P,Q,Q,Q\n"
         ",ID,1,1,1,1,2,2,2\n,,Rotation,Position,Position,Position,Position,Position,Position\n"
         "Frame,Time (Seconds),X,X,Y,Z,X,Y,Z\n",
         "@n,@t,@t,@A,5,9,@B,5,9"},
    };
    for (int i = 0; i < COUNT_OF(exports); i++) {
        assert_finds_the_hit(MASSES, exports[i][0], exports[i][1], 1);
    }
}

TEST(takes_what_the_options_and_the_lines_above_add)
{
    assert_finds_the_hit((AuditOptions){"0.6,0.3", "mm", NULL, "-,t,x1,x2"}, "", "7,@t,@A,@B", 1);
    assert_finds_the_hit((AuditOptions){"600 g, 300 g", .columns = "t,x1,x2"},
                         "Q (s),K (mm),L (mm)\n", "@t,@A,@B", 1);
    assert_finds_the_hit((AuditOptions){"0,6;0,3", .flip = "2"}, "t,x1,x2\n", "@t,@a,@r", 1);
    assert_finds_the_hit((AuditOptions){0}, "Blue mass = 300 g\nRed mass = 600 g\nt,x red,x blue\n",
                         "@t,@a,@b", 1);
    assert_finds_the_hit((AuditOptions){0}, "t,m1,m2,x1,x2,v1,v2\n", "@t,0.6,0.3,@a,@b,@v,@w", 1);
}

TEST(reads_runs_side_by_side_and_one_below_another)
{
    assert_finds_the_hit(MASSES, "t,x1,x2,t,x1,x2\n", "@t,@a,@b,@t,@a,@b", 2);
    assert_finds_the_hit(
        MASSES,
        "Time (s) soft,Position (m) soft,Position (m) soft,Position (m) hard,Position (m) hard\n",
        "@t,@a,@b,@a,@b", 2);
    char *first = export("t,x1,x2\n", "@t,@a,@b"), *both = string_printf("%s\nt,x1,x2\n", first);
    assert_finds_the_hit(MASSES, both, "@t,@a,@b", 2);
    free(first);
    free(both);
}

TEST(advises_a_flip_and_never_makes_one)
{
    Auditing found = audit_text(MASSES, export("t,x1,x2\n", "@t,@a,@r"));
    assert_int_equal(found.rows.count, 1);
    assert_true(found.failed >> CHECK_MOMENTUM & 1);
    assert_near(found.rows.items->contact.b.after.x, -AFTER[1], 1e-4);
    assert_int_equal(found.rows.items->advice.kind, ADVICE_FLIP);
    auditing_free(&found);

    found = audit_text((AuditOptions){.mass = "0.3,0.6"}, export("t,x1,x2\n", "@t,@a,@b"));
    assert_true(found.failed >> CHECK_MOMENTUM & 1);
    assert_int_equal(found.rows.items->advice.kind, ADVICE_MASSES);
    auditing_free(&found);
}

typedef double Motion(int body, double time);

/* With a millimetre's rounding, some noise, and every 37th sample a false echo. */
static Auditing audit_motion(Motion *motion, int bodies, const char *masses, double force)
{
    Random random = {7};
    Buffer text = {0};
    buffer_printf(&text, "t,%s%s\n", bodies == 1 ? "x" : "x1,x2", force > 0 ? ",F (N)" : "");
    for (int frame = 0; frame < 600; frame++) {
        double time = frame / 200.0;
        buffer_printf(&text, "%g", time);
        for (int body = 0; body < bodies; body++) {
            buffer_printf(&text, ",%.3f",
                          motion(body, time) + random_between(&random, -4e-4, 4e-4) +
                              (frame % 37 == 20) * 0.3);
        }
        if (force > 0) {
            double pulse =
                fabs(time - 1.55) < 0.05 ? maths_direction((time - 1.55) * 10 * MATHS_PI).x : 0;
            buffer_printf(&text, ",%.3f",
                          0.4 - force * pulse + random_between(&random, -0.02, 0.02));
        }
        buffer_append_string(&text, "\n");
    }
    return audit_text((AuditOptions){.mass = masses}, text.bytes);
}

/* The distance gained from a change of velocity that is spread evenly between two times. */
static double ramp(double time, double from, double to, double change)
{
    double during = clamp(time - from, 0, to - from);
    return change * (during * during / (2 * (to - from)) + greater(time - to, 0));
}

static double launch_bounce_and_catch(int body, double time)
{
    (void)body;
    return ramp(time, 0.3, 0.5, 0.6) + ramp(time, 1.5, 1.6, -1.05) + ramp(time, 2.4, 2.6, 0.45);
}

TEST(holds_a_force_against_the_change_of_momentum_at_a_wall)
{
    /* A half sine's area is 2/π of its height times its length. */
    double height = 0.5 * 1.05 / 0.1 * MATHS_PI / 2;
    Auditing found = audit_motion(launch_bounce_and_catch, 1, "0.5", height);
    assert_int_equal(found.rows.count, 1);
    assert_int_equal(found.rows.items->contact.kind, IMPACT_WALL);
    assert_near(found.rows.items->restitution, 0.75, 0.01);
    assert_near(found.rows.items->contact.sensed_impulse.value, 0.525, 0.005);
    assert_int_equal(found.failed, 0);
    auditing_free(&found);

    found = audit_motion(launch_bounce_and_catch, 1, "0.5", 0.9 * height);
    assert_int_equal(found.failed, 1U << AUDIT_FORCE_IMPULSE);
    auditing_free(&found);
}

static double burst_and_end_stops(int body, double time)
{
    return (body ? 1 : -1) * (0.08 + ramp(time, 0.5, 0.55, 0.5) + ramp(time, 2, 2.02, -0.6));
}

static double two_hands_then_stick(int body, double time)
{
    return (body ? 1 : -1) * (0.7 + ramp(time, 0.3, 0.5, -0.5) + ramp(time, 1.6, 1.62, 0.5));
}

static double stick_then_end_stop(int body, double time)
{
    return (body ? 0.7 : 0.6 * time) + ramp(time, 1, 1.02, body ? 0.3 : -0.3) +
           ramp(time, 2.2, 2.22, -0.4);
}

TEST(tells_a_collision_from_other_changes_that_come_together)
{
    Motion *const motions[] = {burst_and_end_stops, two_hands_then_stick, stick_then_end_stop};
    const double times[] = {0.525, 1.61, 1.01};
    for (int i = 0; i < COUNT_OF(motions); i++) {
        Auditing found = audit_motion(motions[i], 2, "0.5", 0);
        assert_int_equal(found.rows.count, 1);
        assert_near(found.rows.items->contact.time, times[i], 0.005);
        assert_int_equal(found.rows.items->contact.kind, i == 0 ? IMPACT_EXPLOSION : IMPACT_BALL);
        assert_int_equal(found.failed, 0);
        auditing_free(&found);
    }
}

TEST(fits_a_few_positions_marked_by_hand)
{
    const char *text = "t,x1 (cm),x2 (cm)\n0,10,40\n0.1,15.1,40\n0.2,20,40.1\n0.3,25,40\n"
                       "0.4,28.5,43\n0.5,30.4,49\n0.6,32.5,55.1\n0.7,34.5,61\n";
    Auditing found = auditing_with(MASSES, text, strlen(text), EXACTLY);
    assert_int_equal(found.rows.count, 1);
    assert_near(found.rows.items->restitution, 0.8, 0.04);
    assert_int_equal(found.failed, 0);
    auditing_free(&found);
}

TEST(names_the_cause_of_a_refusal)
{
    static const struct {
        AuditOptions options;
        const char *head, *form, *message;
    } refusals[] = {
        {{0}, "t,x1,x2\n", "@t,@a,@b", "as in --mass 250g,500g"},
        {{.mass = "1,2,3"}, "t,x1,x2\n", "@t,@a,@b", "3 masses, but the file has 2 bodies"},
        {{.mass = "1", .flip = "3"}, "t,x1,x2\n", "@t,@a,@b", "beyond the file's 2 bodies"},
        {{.mass = "1"}, "", "@t,@a,@b", "--columns t,x1,x2"},
        {{.mass = "1", .columns = "p,q"}, "", "@t,@a,@b", "--columns p,q does not fit"},
        {{.mass = "1"},
         "time,ax,ay\n",
         "@t,@a,@b",
         "1:6: error: this recording has accelerations alone"},
        {{.mass = "1"}, "Time (s),Force (N)\n", "@t,@a", "forces alone"},
        {{.mass = "1"}, "frame,x1,x2\n", "@n,@a,@b", "counted but not timed"},
        {{.mass = "1"}, "t,x1 (px),x2 (px)\n", "@t,@A,@B", "does not end in a unit for a length"},
        {{.mass = "1"}, "t,x1,x2\n", "@t,@t,1", "no velocity changes"},
        {{.mass = "1"}, "t,x1,x2\n", "@t,@a,1", "never change velocity together"},
        {{.mass = "1"}, "t,x\n", "@t,@b", "never turned back or stopped"},
        {{.mass = "1"}, "t,x1,x2\n0,1,oops\n", "@t,@a,@b", "2:5: error: \"oops\""},
        {{.mass = "1"}, "t,x1,x2\n0,0,1,5,2,5\n", "@t,@a,@b", "decimal commas"},
    };
    for (int i = 0; i < COUNT_OF(refusals); i++) {
        Auditing found =
            audit_text(refusals[i].options, export(refusals[i].head, refusals[i].form));
        assert_contains(buffer_string(&found.messages), refusals[i].message);
        assert_int_equal(found.status, STATUS_BAD_INPUT);
        auditing_free(&found);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_each_programs_export),
        cmocka_unit_test(takes_what_the_options_and_the_lines_above_add),
        cmocka_unit_test(reads_runs_side_by_side_and_one_below_another),
        cmocka_unit_test(advises_a_flip_and_never_makes_one),
        cmocka_unit_test(holds_a_force_against_the_change_of_momentum_at_a_wall),
        cmocka_unit_test(tells_a_collision_from_other_changes_that_come_together),
        cmocka_unit_test(fits_a_few_positions_marked_by_hand),
        cmocka_unit_test(names_the_cause_of_a_refusal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
