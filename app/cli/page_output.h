#pragma once

#include "app/cli/context.h"

namespace lloyd::cli {

/// Says what a scene's web page holds, and then writes it. `dataPath` is that of --data, or empty.
///
/// The window's program records the page, without a display. So the page has the window's own painting and captions,
/// and the command line links no widgets.
void writePage(Context& context, OutputFile& file, const QString& scenePath, const QString& dataPath);

} // namespace lloyd::cli
