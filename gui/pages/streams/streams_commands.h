#pragma once

namespace lloyd {

class Commands;
class FileWriter;
class Document;
class ViewTabs;

/// The menu entries and buttons of the Streams tab. `writer` writes its trace.
void addStreamsActions(Commands& commands, Document& document, ViewTabs& views, FileWriter& writer);

} // namespace lloyd
