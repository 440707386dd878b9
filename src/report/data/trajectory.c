#include "report/data/trajectory.h"

#include <stddef.h>

typedef struct {
    double time;
    const char *ball;
    Vec2 position, velocity;
} Row;

static const CsvColumn columns[] = {
    {"time", CELL_NUMBER, offsetof(Row, time)},     {"ball", CELL_TEXT, offsetof(Row, ball)},
    {"x", CELL_NUMBER, offsetof(Row, position.x)},  {"y", CELL_NUMBER, offsetof(Row, position.y)},
    {"vx", CELL_NUMBER, offsetof(Row, velocity.x)}, {"vy", CELL_NUMBER, offsetof(Row, velocity.y)},
};

CsvFile *trajectory_create(CsvTarget target)
{
    return csv_file_create(target,
                           (CsvLayout){columns, COUNT_OF(columns), .row_size = sizeof(Row)});
}

void trajectory_add(CsvFile *trajectory, const Scenario *scenario, double time,
                    const BallState *states)
{
    for (int i = 0; i < scenario->model.balls.count; i++) {
        const Ball *ball = &scenario->model.balls.items[i];
        if (!ball->fixed) {
            Row *row = csv_file_add_row(trajectory);
            *row = (Row){time, ball->name, states[i].position, states[i].velocity};
        }
    }
}
