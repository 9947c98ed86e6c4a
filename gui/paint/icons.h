#pragma once

#include <QIcon>

namespace lloyd {

/// An icon from resources/icons/bootstrap/, by its file's name without the suffix. It is sharp at any scale, and takes
/// the text colour of the application's palette.
QIcon iconOf(const QString& name);

} // namespace lloyd
