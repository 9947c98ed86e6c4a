#pragma once

#include "compute/cluster/method.h"

#include <lloyd/dbscan.h>

namespace lloyd {

const Method& dbscanMethod();

Settings settingsOf(const DbscanOptions& options);

} // namespace lloyd
