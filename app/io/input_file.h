#pragma once

#include "compute/core/pacer.h"

#include <lloyd/error.h>

#include <QFile>

namespace lloyd {

/// Returns the error "Cannot read "PATH": CAUSE." `cause` is a clause with no full stop.
Error readError(const QString& path, const QString& cause);

/// Opens `file` for reading, or throws a `readError` that says why not: missing, a folder, no permission.
void openInput(QFile& file);

/// Whether the bytes hold no control character but white space.
bool isText(const QByteArray& bytes);

/// Reads all that is left, as `QIODevice::readAll` does, but polls `pacer`.
QByteArray readToEnd(QIODevice& device, Pacer& pacer);

} // namespace lloyd
