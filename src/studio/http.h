/* The studio's server. A request reaches the handler only if it names this computer, comes from the
 * studio's own page, carries the token and is not too large. Everything runs on one thread. */
#ifndef CAROM_STUDIO_HTTP_H
#define CAROM_STUDIO_HTTP_H

#include "base/diagnostics.h"
#include "report/data/json.h"

enum {
    HTTP_MOST_BYTES = 1 << 20
};

typedef enum {
    HTTP_OK = 200,
    HTTP_BAD_REQUEST = 400,
    HTTP_FORBIDDEN = 403,
    HTTP_NOT_FOUND = 404,
    HTTP_CONFLICT = 409,
    HTTP_GONE = 410,
    HTTP_TOO_LARGE = 413,
    HTTP_FAILED = 500
} HttpStatus;

typedef struct Server Server;
typedef struct Request Request;

/* `route` is the method and what follows the token, such as "GET /file". The handler may answer at
 * once or keep the request for later, but must answer it before server_destroy. */
typedef void (*Handler)(void *context, Request *request, const char *route);

Status server_create(Server **server, int port, Handler handler, void *context,
                     Diagnostics *diagnostics);
void server_destroy(Server *server);

/* With the token. */
const char *server_address(const Server *server);

/* Does all that can be done without waiting. */
void server_serve(Server *server);

typedef ARRAY(int) Descriptors;

/* Adds the server to `others`, and sleeps for a moment or until one of them has input. */
void server_wait(Server *server, Descriptors *others);

/* Of the query; "" if it is missing. */
const char *request_argument(const Request *request, const char *name);

/* The body, which holds no NUL. */
const char *request_text(const Request *request);

/* The type follows from the ending of `name`. */
void request_answer(Request *request, const char *name, const void *bytes, size_t count);

/* Likewise for a user's file, which may run no script. */
void request_answer_output(Request *request, const char *name, const void *bytes, size_t count);

/* Starts an object for request_answer_json to end. */
Json answer_begin(void);
Buffer answer_end(Json *json);
void request_answer_json(Request *request, HttpStatus status, Json *json);

/* Answers {"error": message}. */
void request_refuse(Request *request, HttpStatus status, const char *message);

#endif
