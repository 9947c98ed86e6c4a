#pragma once

namespace lloyd {

class Commands;
class FileWriter;
class Session;
class ViewTabs;

/// The menu entries and buttons of the Streams tab. `writer` writes its trace.
void addStreamsActions(Commands& commands, Session& session, ViewTabs& views, FileWriter& writer);

} // namespace lloyd
