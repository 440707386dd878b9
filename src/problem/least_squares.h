/* A small trust-region Gauss-Newton solver. It is written here because a library's fused
 * multiply-adds would move the last bits of a solved scenario from one computer to the next. */
#ifndef CAROM_PROBLEM_LEAST_SQUARES_H
#define CAROM_PROBLEM_LEAST_SQUARES_H

#include <stdbool.h>

enum {
    MOST_PARAMETERS = 48,
    MOST_RESIDUALS = 96
};

/* How a step of 1 moves a parameter, which makes steps alike from nuclei to lorries. */
typedef enum {
    PARAMETER_POSITIVE, /* by a factor of e */
    PARAMETER_SIGNED,   /* by its size plus its typical size */
    PARAMETER_ANGLE,    /* by 20 degrees */
    PARAMETER_SIGN      /* not at all: it is 1 or -1 from the start */
} ParameterKind;

typedef struct {
    ParameterKind kind;
    double typical, least, most;
} Parameter;

typedef struct {
    double x[MOST_PARAMETERS];
    double residuals[MOST_RESIDUALS]; /* without their weights */
    double cost;                      /* the length of the weighted residuals */
} Estimate;

typedef struct {
    int parameter_count, residual_count;
    Parameter parameters[MOST_PARAMETERS];
    double weights[MOST_RESIDUALS];

    /* False where the parameters make no sense. */
    bool (*evaluate)(void *context, const double *x, double *residuals);
    void *context;
} LeastSquares;

/* The singular value decomposition of the weighted Jacobian J. */
typedef struct {
    double directions[MOST_PARAMETERS][MOST_PARAMETERS]; /* orthonormal steps */
    double images[MOST_PARAMETERS][MOST_RESIDUALS];      /* J times each, which are orthogonal */
    double gains[MOST_PARAMETERS];                       /* the images' lengths */
} Linearization;

/* Fills in the residuals and the cost at estimate->x. */
bool least_squares_evaluate(const LeastSquares *system, Estimate *estimate);

/* Moves by `size` times `step`, stopping at the bounds, and evaluates. */
bool least_squares_move(const LeastSquares *system, Estimate *estimate, const double *step,
                        double size);

/* In steps. */
double least_squares_distance(const LeastSquares *system, const Estimate *a, const Estimate *b);

void least_squares_linearize(const LeastSquares *system, const Estimate *estimate,
                             Linearization *linear);

/* Descends from an evaluated estimate until a step gains less than the share `patience` of the
 * cost. Returns false as soon as it is plainly bound for one of the `known` estimates. */
bool least_squares_descend(const LeastSquares *system, Estimate *estimate, double patience,
                           const Estimate *known, int known_count);

#endif
