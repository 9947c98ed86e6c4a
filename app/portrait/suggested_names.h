#pragma once

#include "app/portrait/portrait.h"

#include <QStringList>

namespace lloyd {

/// A short name for each of the first `clusters` groups, made from the columns that set it apart, such as "high spend,
/// few visits". No two are the same. Places are named by where they lie. Columns that mean nothing by themselves, such
/// as pixels, are not used, and a cluster with nothing else to tell it by is named by its size. A group with no rows
/// gets an empty name.
QStringList suggestNames(const Table& table, const Portrait& portrait, int clusters, Pacer& pacer);

} // namespace lloyd
