#pragma once

#include <lloyd/error.h>

#include <QTest>

namespace lloyd::test {

/// The message of the `Error` that `work` throws.
template <typename Work>
QString errorFrom(Work&& work) {
    try {
        work();
    } catch (const Error& error) {
        return QString::fromUtf8(error.what());
    }
    return QStringLiteral("(no error)");
}

} // namespace lloyd::test

/// Verifies that the QString `text` contains `part`, and shows the text if not.
#define LLOYD_VERIFY_CONTAINS(text, part)                                                                              \
    do {                                                                                                               \
        const QString& wholeText = (text);                                                                             \
        QVERIFY2(wholeText.contains(part), qPrintable(wholeText));                                                     \
    } while (false)
