#include "studio/http.h"

#include <microhttpd.h>
#include <string.h>

#include "base/paths.h"
#include "base/text.h"
#include "platform/loopback.h"

#define LONGEST_SLEEP 0.25

enum {
    TOKEN_BYTES = 16,
    MOST_CONNECTIONS = 64,
    IDLE_SECONDS = 60,
    MOST_HEADER_BYTES = 32 << 10
};

/* The editor sets styles on its elements. Nothing may come from elsewhere, or frame the page. */
static const char PAGE_POLICY[] = "default-src 'self'; style-src 'self' 'unsafe-inline'; "
                                  "img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'";
static const char OUTPUT_POLICY[] =
    "default-src 'none'; style-src 'unsafe-inline'; "
    "img-src 'self' data:; media-src 'self'; frame-ancestors 'none'";

struct Server {
    struct MHD_Daemon *daemon;
    int port;
    Buffer root; /* "/TOKEN" */
    char *address;
    Handler handler;
    void *context;
};

struct Request {
    struct MHD_Connection *connection;
    Buffer body;
    bool is_suspended;
    struct MHD_Response *response;
    HttpStatus status;
};

static const char *type_of(const char *name)
{
    static const char *const TYPES[][2] = {{".html", "text/html; charset=utf-8"},
                                           {".js", "text/javascript; charset=utf-8"},
                                           {".css", "text/css; charset=utf-8"},
                                           {".json", "application/json"},
                                           {".png", "image/png"},
                                           {".svg", "image/svg+xml"},
                                           {".mp4", "video/mp4"}};
    for (int i = 0; i < COUNT_OF(TYPES); i++) {
        if (path_has_ending(name, TYPES[i][0])) {
            return TYPES[i][1];
        }
    }
    return "text/plain; charset=utf-8";
}

static void respond(Request *request, HttpStatus status, const char *name, const char *policy,
                    const void *bytes, size_t count)
{
    const char *const headers[][2] = {{"Content-Type", type_of(name)},
                                      {"Content-Security-Policy", policy},
                                      {"X-Content-Type-Options", "nosniff"},
                                      {"Referrer-Policy", "same-origin"},
                                      {"Cache-Control", "no-store"}};
    request->status = status;
    request->response =
        MHD_create_response_from_buffer(count, (void *)bytes, MHD_RESPMEM_MUST_COPY);
    for (int i = 0; request->response && i < COUNT_OF(headers); i++) {
        MHD_add_response_header(request->response, headers[i][0], headers[i][1]);
    }
    if (request->is_suspended) {
        request->is_suspended = false;
        MHD_resume_connection(request->connection);
    }
}

void request_answer(Request *request, const char *name, const void *bytes, size_t count)
{
    respond(request, HTTP_OK, name, PAGE_POLICY, bytes, count);
}

void request_answer_output(Request *request, const char *name, const void *bytes, size_t count)
{
    respond(request, HTTP_OK, name, OUTPUT_POLICY, bytes, count);
}

Json answer_begin(void)
{
    Json json = json_begin(NULL);
    json_open(&json, NULL, '{', JSON_ON_ONE_LINE);
    return json;
}

Buffer answer_end(Json *json)
{
    json_close(json, '}');
    return json_end_as_text(json);
}

void request_answer_json(Request *request, HttpStatus status, Json *json)
{
    Buffer text = answer_end(json);
    respond(request, status, "answer.json", PAGE_POLICY, text.bytes, text.length);
    buffer_free(&text);
}

void request_refuse(Request *request, HttpStatus status, const char *message)
{
    Json json = answer_begin();
    json_string(&json, "error", message);
    request_answer_json(request, status, &json);
}

const char *request_argument(const Request *request, const char *name)
{
    const char *value =
        MHD_lookup_connection_value(request->connection, MHD_GET_ARGUMENT_KIND, name);
    return value ? value : "";
}

const char *request_text(const Request *request)
{
    return buffer_string(&request->body);
}

static const char *header(const Request *request, const char *name)
{
    return MHD_lookup_connection_value(request->connection, MHD_HEADER_KIND, name);
}

/* Another site's name can be made to lead here, and its pages would then count as ours. */
static bool is_own_host(const Server *server, const char *host)
{
    char port[8];
    snprintf(port, sizeof port, ":%d", server->port);
    size_t length = strcspn(host, ":");
    return length == strlen("localhost") &&
           (text_starts_with(host, "127.0.0.1") || text_starts_with(host, "localhost")) &&
           strcmp(host[length] ? host + length : ":80", port) == 0;
}

/* Takes as long wherever the two differ. */
static bool has_token(const Server *server, const char *url)
{
    size_t length = server->root.length;
    if (strlen(url) <= length) {
        return false;
    }
    int difference = 0;
    for (size_t i = 0; i < length; i++) {
        difference |= url[i] ^ server->root.bytes[i];
    }
    return difference == 0 && url[length] == '/';
}

static void refuse_size(Request *request)
{
    request_refuse(request, HTTP_TOO_LARGE,
                   "the studio takes a scenario of up to 1 MiB; make many balls with fill");
}

static void guard(const Server *server, Request *request, const char *url)
{
    const char *host = header(request, "Host");
    const char *origin = header(request, "Origin");
    const char *length = header(request, "Content-Length");
    if (!host || !is_own_host(server, host) ||
        (origin &&
         !(text_starts_with(origin, "http://") && strcmp(origin + strlen("http://"), host) == 0)) ||
        !has_token(server, url)) {
        request_refuse(request, HTTP_FORBIDDEN, "open the whole address that carom studio printed");
    } else if (length && strtoull(length, NULL, 10) > HTTP_MOST_BYTES) {
        refuse_size(request);
    }
}

static void dispatch(const Server *server, Request *request, const char *method, const char *url)
{
    if (strlen(request_text(request)) != request->body.length) {
        request_refuse(request, HTTP_BAD_REQUEST, "a scenario cannot hold a NUL; remove it");
        return;
    }
    char *route = string_printf("%s %s", method, url + server->root.length);
    server->handler(server->context, request, route);
    free(route);
    if (!request->status) {
        request->is_suspended = true;
        MHD_suspend_connection(request->connection);
    }
}

/* Called after the headers, for each piece of the body, at its end, and after a late answer. */
static enum MHD_Result on_request(void *context, struct MHD_Connection *connection, const char *url,
                                  const char *method, const char *version, const char *piece,
                                  size_t *piece_size, void **state)
{
    (void)version;
    Request *request = *state;
    if (!request) {
        *state = request = memory_allocate(1, sizeof *request);
        request->connection = connection;
        guard(context, request, url);
    } else if (*piece_size > 0) {
        /* A body of unstated length cannot be answered midway, only cut off. */
        if (request->body.length + *piece_size > HTTP_MOST_BYTES) {
            return MHD_NO;
        }
        buffer_append(&request->body, piece, *piece_size);
        *piece_size = 0;
    } else if (!request->status) {
        dispatch(context, request, method, url);
    }
    return request->status ? MHD_queue_response(connection, request->status, request->response)
                           : MHD_YES;
}

static void on_end(void *context, struct MHD_Connection *connection, void **state,
                   enum MHD_RequestTerminationCode cause)
{
    (void)context, (void)connection, (void)cause;
    Request *request = *state;
    if (request) {
        if (request->response) {
            MHD_destroy_response(request->response);
        }
        buffer_free(&request->body);
        free(request);
    }
}

Status server_create(Server **server, int port, Handler handler, void *context,
                     Diagnostics *diagnostics)
{
    uint8_t token[TOKEN_BYTES];
    int listener = -1;
    int error = loopback_secret(token, sizeof token);
    if (error || (error = loopback_listen(&port, &listener))) {
        return diagnostics_failure(diagnostics,
                                   "cannot listen on port %d (%s); choose another with --port, or "
                                   "leave that out to have a free one",
                                   port, strerror(error));
    }
    Server *made = memory_allocate(1, sizeof *made);
    *made = (Server){.port = port, .handler = handler, .context = context};
    buffer_append_string(&made->root, "/");
    for (int i = 0; i < TOKEN_BYTES; i++) {
        buffer_printf(&made->root, "%02x", token[i]);
    }
    made->address = string_printf("http://127.0.0.1:%d%s/", port, made->root.bytes);
    made->daemon = MHD_start_daemon(
        MHD_USE_EPOLL | MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL, on_request, made,
        MHD_OPTION_LISTEN_SOCKET, listener, MHD_OPTION_NOTIFY_COMPLETED, on_end, NULL,
        MHD_OPTION_CONNECTION_LIMIT, (unsigned)MOST_CONNECTIONS, MHD_OPTION_CONNECTION_TIMEOUT,
        (unsigned)IDLE_SECONDS, MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)MOST_HEADER_BYTES,
        MHD_OPTION_END);
    if (!made->daemon) {
        server_destroy(made);
        return diagnostics_failure(diagnostics, "cannot start the studio's server; close some "
                                                "programs and try again");
    }
    *server = made;
    return STATUS_OK;
}

void server_destroy(Server *server)
{
    if (server->daemon) {
        MHD_stop_daemon(server->daemon);
    }
    buffer_free(&server->root);
    free(server->address);
    free(server);
}

const char *server_address(const Server *server)
{
    return server->address;
}

void server_serve(Server *server)
{
    MHD_run(server->daemon);
}

void server_wait(Server *server, Descriptors *others)
{
    MHD_UNSIGNED_LONG_LONG milliseconds;
    bool is_due = MHD_get_timeout(server->daemon, &milliseconds) == MHD_YES;
    ARRAY_PUSH(others, MHD_get_daemon_info(server->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd);
    loopback_wait(others->items, others->count,
                  is_due ? lesser((double)milliseconds / 1000, LONGEST_SLEEP) : LONGEST_SLEEP);
}
