#include "media/pipeline.h"

#include "media/png.h"
#include "media/yuv_frame.h"
#include "platform/interrupt.h"
#include "platform/threads.h"

/* A lane holds a whole frame, and a few of them outrun any encoder, so memory limits their number
 * on a machine with many cores. */
enum {
    LANES_MEMORY = 40 << 20,
    LANE_BYTES_PER_PIXEL = 5,
    FEWEST_LANES_ALLOWED = 2,
    MOST_LANES = 16
};

typedef enum {
    LANE_IDLE,
    LANE_BUSY,
    LANE_CLOSED
} LaneState;

/* Of n lanes, each handles every nth frame, on a canvas that still shows its last one. While it is
 * busy its worker owns the picture and the encoded frame; otherwise the calling thread does. */
typedef struct {
    Picture *picture;
    Canvas *canvas;
    PngFrames *png_frames;
    Buffer yuv;
    EncodedFrame encoded;
    Thread *worker; /* or NULL */
    Monitor *monitor;
    LaneState state;
} Lane;

static void encode(Lane *lane)
{
    canvas_paint(lane->canvas, lane->picture);
    if (lane->png_frames) {
        lane->encoded.png = png_frames_encode(lane->png_frames, lane->canvas);
    }
    if (lane->encoded.yuv) {
        yuv_frame_update(&lane->yuv, lane->canvas);
    }
}

static void set_state(Lane *lane, LaneState state)
{
    monitor_lock(lane->monitor);
    lane->state = state;
    monitor_notify(lane->monitor);
    monitor_unlock(lane->monitor);
}

static LaneState wait_while(Lane *lane, LaneState state)
{
    monitor_lock(lane->monitor);
    while (lane->state == state) {
        monitor_wait(lane->monitor);
    }
    LaneState next = lane->state;
    monitor_unlock(lane->monitor);
    return next;
}

static void work(void *argument)
{
    Lane *lane = argument;
    while (wait_while(lane, LANE_IDLE) == LANE_BUSY) {
        encode(lane);
        set_state(lane, LANE_IDLE);
    }
}

static void open_lane(Lane *lane, const Pipeline *pipeline)
{
    lane->picture = picture_create();
    lane->canvas = canvas_create(pipeline->width, pipeline->height);
    if (pipeline->wants_png) {
        lane->png_frames = png_frames_create(pipeline->width, pipeline->height);
    }
    lane->encoded.yuv = pipeline->wants_yuv ? &lane->yuv : NULL;
    lane->monitor = monitor_create();
    /* If the system refuses a thread, the calling one does this lane's work. */
    lane->worker = pipeline->threads > 1 ? thread_start(work, lane) : NULL;
}

static void close_lane(Lane *lane)
{
    if (lane->worker) {
        wait_while(lane, LANE_BUSY);
        set_state(lane, LANE_CLOSED);
        thread_join(lane->worker);
    }
    monitor_destroy(lane->monitor);
    buffer_free(&lane->yuv);
    png_frames_destroy(lane->png_frames);
    canvas_destroy(lane->canvas);
    picture_destroy(lane->picture);
}

static Status begin_frame(Lane *lane, const Pipeline *pipeline, int64_t index)
{
    Status status = pipeline->draw(pipeline->context, index, lane->picture);
    if (status != STATUS_OK) {
        return status;
    }
    lane->encoded.index = index;
    if (lane->worker) {
        set_state(lane, LANE_BUSY);
    } else {
        encode(lane);
    }
    return STATUS_OK;
}

static int count_lanes(const Pipeline *pipeline)
{
    int64_t lane_size = (int64_t)pipeline->width * pipeline->height * LANE_BYTES_PER_PIXEL;
    double affordable = greater(floor(LANES_MEMORY / (double)lane_size), FEWEST_LANES_ALLOWED);
    return (int)lesser(lesser(affordable, MOST_LANES), pipeline->threads);
}

Status pipeline_run(const Pipeline *pipeline)
{
    int lane_count = count_lanes(pipeline);
    Lane *lanes = memory_allocate((size_t)lane_count, sizeof *lanes);
    for (int i = 0; i < lane_count; i++) {
        open_lane(&lanes[i], pipeline);
    }
    Status status = STATUS_OK;
    for (int64_t turn = 0; turn < pipeline->count + lane_count && status == STATUS_OK; turn++) {
        Lane *lane = &lanes[turn % lane_count];
        if (turn >= lane_count) {
            wait_while(lane, LANE_BUSY);
            status = pipeline->take(pipeline->context, lane->encoded);
        }
        if (status == STATUS_OK && turn < pipeline->count) {
            status = interrupt_signal() ? STATUS_INTERRUPTED : begin_frame(lane, pipeline, turn);
        }
    }
    for (int i = 0; i < lane_count; i++) {
        close_lane(&lanes[i]);
    }
    free(lanes);
    return status;
}
