#pragma once

class QWidget;

namespace lloyd {

class Document;
class Exporter;
class PageRecording;

/// Says what the page will hold, asks for its file, and records it. The window takes no input meanwhile, so that the
/// page holds what was said.
void openShareDialog(QWidget& window, Document& document, Exporter& exporter, const PageRecording& recording);

} // namespace lloyd
