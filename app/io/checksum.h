#pragma once

#include "compute/core/pacer.h"

#include <QString>

namespace lloyd {

/// The SHA-256 of a file's bytes, in hexadecimal. Throws a `readError`, also for a pipe, which cannot be read twice.
QString checksumOf(const QString& path, Pacer& pacer);

} // namespace lloyd
