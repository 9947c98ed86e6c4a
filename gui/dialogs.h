#pragma once

class QWidget;

// Each opens a dialog and returns at once, so no event loop runs inside another.

namespace lloyd {

class Session;
struct Display;

void chooseImage(QWidget* window, Session& session);

/// Pauses playback, so that what is exported is the frame that was on the screen.
void chooseExportFile(QWidget* window, Session& session, const Display& display);

void showMouseControls(QWidget* window);
void showAbout(QWidget* window);

} // namespace lloyd
