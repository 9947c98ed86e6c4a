#pragma once

#include <functional>

namespace lloyd {

class Commands;
class Exporter;
class PageContext;
class PageTabs;
struct Lesson;

/// Fills the Export menu with the exports of the page that is shown and of its run. `lesson` returns the one that
/// belongs to the run, which may be empty.
void addExportActions(Commands& commands, PageContext& context, PageTabs& pages, Exporter& exporter,
                      const std::function<Lesson()>& lesson);

} // namespace lloyd
