#pragma once

namespace lloyd {

class Commands;
class FileWriter;
class Document;
class ViewTabs;

/// The menu entries and buttons of the Distances tab. `writer` writes its exports.
void addDistanceActions(Commands& commands, Document& document, ViewTabs& views, FileWriter& writer);

} // namespace lloyd
