#pragma once

#include "compute/core/pacer.h"

#include <lloyd/error.h>

#include <QFile>

namespace lloyd {

/// "Cannot read "PATH": CAUSE." `cause` is a clause with no full stop.
Error readError(const QString& path, const QString& cause);

/// Opens `file` for reading, or throws a `readError` that says why not: missing, a folder, no permission.
void openInput(QFile& file);

/// `QIODevice::readAll`, with polls.
QByteArray readToEnd(QIODevice& device, Pacer& pacer);

} // namespace lloyd
