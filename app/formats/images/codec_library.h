#pragma once

#include <QString>

namespace lloyd {

/// A decoder's shared library, which is opened at first use. The programs therefore start without it, and the archive
/// need not carry libheif, which links x265 and so would bring in the GPL.
class CodecLibrary {
public:
    /// Throws an `ImageFault` that names the Debian `package` if the library cannot be loaded. It is never unloaded.
    CodecLibrary(const QString& format, const QString& soname, const QString& package);

    /// Throws an `ImageFault` if the library lacks the function.
    template <typename Function>
    Function* function(const char* name) const {
        return reinterpret_cast<Function*>(address(name));
    }

private:
    void* address(const char* name) const;

    QString m_soname;
    void* m_handle;
};

/// Gives the function `name`, with the type that its header declares, from the `library()` that is in scope.
#define LLOYD_CODEC(name) library().function<decltype(name)>(#name)

} // namespace lloyd
