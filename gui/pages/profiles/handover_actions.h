#pragma once

#include "gui/pages/page_context.h"

namespace lloyd {

class Commands;
class SoundnessCheck;

/// Adds the actions that write a report and a workbook of profiles. A report reuses what `check` has measured.
void addHandoverActions(Commands& commands, PageContext& context, const SoundnessCheck& check);

} // namespace lloyd
