/* Holds one group of contacts against the laws of collision, from the rows' own numbers. It shares
 * no formula with the simulator or the verifier, so an audit is a second opinion on both. */
#ifndef CAROM_AUDIT_JUDGE_LAWS_H
#define CAROM_AUDIT_JUDGE_LAWS_H

#include "audit/judge/bodies.h"

/* The bodies are those that audit_bodies_gather found in these contacts. */
void laws_judge(AuditBodies *bodies, const AuditContact *contacts, int count, Tolerance tolerance,
                Findings *findings);

#endif
