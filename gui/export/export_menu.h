#pragma once

class QMenu;

namespace lloyd {

class Commands;
class Exporter;
class Document;
class PageTabs;

/// Fills `menu` with the exports of the page that is shown and of its run. Each asks for a file name first.
void addExportActions(QMenu* menu, Commands& commands, Document& document, PageTabs& pages, Exporter& exporter);

} // namespace lloyd
