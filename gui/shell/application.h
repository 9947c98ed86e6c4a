#pragma once

namespace lloyd {

/// Gives the application its name, icon and style.
void setUpApplication();

} // namespace lloyd
