#pragma once

class QWidget;

namespace lloyd {

class Document;

/// Tells the user that a file is still being written. The window closes once that is done or stopped, unless the user
/// cancels or the writing fails.
void closeAfterWriting(QWidget& window, Document& document);

} // namespace lloyd
