/* Changes one value of a tree, named by a path such as video.theme or balls.A.mass. */
#ifndef CAROM_SCENARIO_KEYS_SETTINGS_H
#define CAROM_SCENARIO_KEYS_SETTINGS_H

#include "scenario/keys/form.h"
#include "scenario/yaml/node.h"

/* The member that a tree not yet conformed has for one of its form's keys, or NULL. */
Node *settings_find_member(const Node *map, const Form *form, const char *name);

/* The node at `path`, made if it is missing, and its form. Errors are reported at `origin`, and
 * give NULL. */
Node *settings_reach(Reader *reader, Node *root, const char *path, Node *origin, const Form **form);

/* Applies one KEY=VALUE. An empty value brings back the default. */
void settings_apply(Reader *reader, Node *root, const char *setting);

#endif
