#pragma once

namespace lloyd {

class Commands;
class FileWriter;
class Session;
class ViewTabs;

/// The menu entries and buttons of the Distances tab. `writer` writes its exports.
void addDistanceActions(Commands& commands, Session& session, ViewTabs& views, FileWriter& writer);

} // namespace lloyd
