/* A piece that outlives the call which told it. */
#ifndef CAROM_VERIFY_PIECE_COPY_H
#define CAROM_VERIFY_PIECE_COPY_H

#include <string.h>

#include "base/memory.h"
#include "model/piece.h"

/* Starts zeroed. */
typedef struct {
    Piece piece;
    ARRAY(Path) paths;
    ARRAY(Vec2) centre_terms, force_terms;
    ARRAY(double) turn_terms;
    ARRAY(Force) forces;
} PieceCopy;

#define PIECE_COPY_ARRAY(copy, original, name, length)                                             \
    (ARRAY_RESERVE(&(copy)->name, length),                                                         \
     (copy)->piece.name = (length) == 0 ? NULL                                                     \
                                        : memcpy((copy)->name.items, (original)->name,             \
                                                 (size_t)(length) * sizeof *(original)->name))

static inline void piece_copy_set(PieceCopy *copy, const Piece *piece)
{
    int terms = piece->path_count * piece->term_count;
    int force_terms = piece->force_count * piece_force_term_count(piece);
    copy->piece = *piece;
    PIECE_COPY_ARRAY(copy, piece, paths, piece->path_count);
    PIECE_COPY_ARRAY(copy, piece, centre_terms, terms);
    PIECE_COPY_ARRAY(copy, piece, turn_terms, terms);
    PIECE_COPY_ARRAY(copy, piece, forces, piece->force_count);
    PIECE_COPY_ARRAY(copy, piece, force_terms, force_terms);
}

static inline void piece_copy_free(PieceCopy *copy)
{
    ARRAY_FREE(&copy->paths);
    ARRAY_FREE(&copy->centre_terms);
    ARRAY_FREE(&copy->turn_terms);
    ARRAY_FREE(&copy->forces);
    ARRAY_FREE(&copy->force_terms);
}

#endif
