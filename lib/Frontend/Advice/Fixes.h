#ifndef ACCCC_FRONTEND_ADVICE_FIXES_H
#define ACCCC_FRONTEND_ADVICE_FIXES_H

#include "Frontend/Advice/Advising.h"

namespace acccc::advice {

/// Whether a call in this unit shows that the function's parameters overlap.
bool isGivenOneArrayTwice(const Outline &Text);

// These give the plan's advice its edits. They give false if it does not hold
// for the text. Advice that holds keeps its words, even where no edit can be
// made.

bool placeClauses(Remark &Advice, Node Loop, const Outline &Text);
bool placeRestrict(Remark &Advice, Node Loop, const Outline &Text);

// These add advice to a refusal, if they have any.

void adviseOnBound(Remark &Refusal, Node Loop, const Outline &Text);
void adviseOnCall(Remark &Refusal, Node Loop, const Outline &Text);

// These give a warning its edits.

void withdrawAssertion(Remark &Warning, Node Loop, const Outline &Text);
/// At is the access whose bounds are unknown.
void addSection(Remark &Warning, Node At, const Outline &Text);
/// Marker is the directive whose section is missing or too long.
void correctSection(Remark &Warning, Node Marker, const Outline &Text);

/// Tells of the loops whose every step copies the same arrays.
void adviseOnTimeLoops(const Outline &Text, Remarks &Out);

} // namespace acccc::advice

#endif
