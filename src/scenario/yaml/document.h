/* YAML text into a tree of nodes. */
#ifndef CAROM_SCENARIO_YAML_DOCUMENT_H
#define CAROM_SCENARIO_YAML_DOCUMENT_H

#include "scenario/yaml/node.h"

/* NULL after an error that leaves no tree. Other errors come with a tree, so that the rest of the
 * file can be checked too. `setting` is the KEY=VALUE that the text is part of, or NULL. */
Node *document_read(Reader *reader, const char *text, const char *setting);

#endif
