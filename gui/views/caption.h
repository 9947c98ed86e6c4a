#pragma once

#include <QString>

// Words for the steps of a run, in its method's terms.

namespace lloyd {

struct FinishSettings;
struct Moment;

/// A sentence or two on what has just happened, with its numbers. Plain text, for any moment.
QString captionOf(const Moment& moment);

/// The same, and at an image's final palette also what the user's merges leave of it.
QString captionOf(const Moment& moment, const FinishSettings& finishing);

/// What a step forward does: "Assign", "Update". Empty at the last frame.
QString nextStepOf(const Moment& moment);

/// "Iteration 3 of 12 · assign".
QString positionOf(const Moment& moment);

} // namespace lloyd
