#pragma once

class QMenu;

namespace lloyd {

class Commands;
class Exporter;
class Session;
class ViewTabs;

/// Fills `menu` with the exports of the view that is shown and of its run. Each asks for a name first.
void addExportActions(QMenu* menu, Commands& commands, Session& session, ViewTabs& views, Exporter& exporter);

} // namespace lloyd
