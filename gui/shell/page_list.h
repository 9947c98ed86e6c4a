#pragma once

#include "gui/pages/page.h"

namespace lloyd {

/// Makes every page, in the order of the tabs.
std::vector<Page*> makePages(PageContext& context);

} // namespace lloyd
