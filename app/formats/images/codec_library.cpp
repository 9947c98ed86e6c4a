#include "app/formats/images/codec_library.h"

#include "app/formats/images/image_fault.h"

#include <dlfcn.h>

namespace lloyd {

CodecLibrary::CodecLibrary(const QString& format, const QString& soname, const QString& package)
    : m_soname(soname), m_handle(dlopen(qPrintable(soname), RTLD_NOW)) {
    if (!m_handle)
        throw ImageFault(QStringLiteral("%1 needs a decoder that cannot be loaded (%2). Install the package %3")
                             .arg(format, dlerror(), package));
}

void* CodecLibrary::address(const char* name) const {
    void* const found = dlsym(m_handle, name);
    if (!found) throw ImageFault("this system's " + m_soname + " is too old, as it lacks " + name);
    return found;
}

} // namespace lloyd
