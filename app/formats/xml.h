#pragma once

#include "compute/core/pacer.h"

#include <charconv>
#include <span>
#include <string>
#include <string_view>

// The XML inside workbooks. It is parsed by orcus, whose own workbook filters are not used because those of version
// 0.17 drop cells silently: an .xlsx file's inline strings, and an .ods file's booleans and repeated rows.

namespace lloyd {

/// An opening tag. Names are without their namespace's prefix.
struct XmlElement {
    struct Attribute {
        std::string_view name, value;
    };

    std::string_view name;
    std::span<const Attribute> attributes;

    /// The value of the first attribute with this name; empty if there is none.
    std::string_view operator[](std::string_view wanted) const {
        for (const Attribute& attribute : attributes)
            if (attribute.name == wanted) return attribute.value;
        return {};
    }

    std::size_t whole(std::string_view wanted, std::size_t otherwise) const {
        const std::string_view text = (*this)[wanted];
        std::from_chars(text.data(), text.data() + text.size(), otherwise);
        return otherwise;
    }
};

/// Receives the events of `parseXml`. Its arguments are valid only during each call.
class XmlHandler {
public:
    virtual ~XmlHandler() = default;
    virtual void open(const XmlElement& element) = 0;
    virtual void close(std::string_view /*name*/) {}
    virtual void text(std::string_view /*piece*/) {}
};

/// Throws a `TableError` if the document is damaged.
void parseXml(std::string document, XmlHandler& handler, Pacer& pacer);

} // namespace lloyd
