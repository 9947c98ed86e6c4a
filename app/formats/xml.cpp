#include "app/formats/xml.h"

#include "app/tables/table_error.h"

#include <orcus/sax_parser.hpp>

#include <vector>

namespace lloyd {
namespace {

constexpr auto damaged = "it is a damaged workbook";

/// orcus reports an element's attributes before the element.
class Relay : public orcus::sax_handler {
public:
    Relay(XmlHandler& handler, Pacer& pacer) : m_handler(&handler), m_pacer(&pacer) {}

    // NOLINTBEGIN(readability-identifier-naming, bugprone-derived-method-shadowing-base-method): orcus calls these.
    void attribute(const orcus::sax::parser_attribute& attribute) {
        m_attributes.push_back({attribute.name, attribute.value});
    }

    void end_declaration(std::string_view /*name*/) { m_attributes.clear(); }

    void start_element(const orcus::sax::parser_element& element) {
        if (++m_opened % 16'384 == 0) m_pacer->poll();
        m_handler->open({element.name, m_attributes});
        m_attributes.clear();
    }

    void end_element(const orcus::sax::parser_element& element) { m_handler->close(element.name); }

    void characters(std::string_view piece, bool /*transient*/) { m_handler->text(piece); }
    // NOLINTEND(readability-identifier-naming, bugprone-derived-method-shadowing-base-method)

private:
    XmlHandler* m_handler;
    Pacer* m_pacer;
    std::vector<XmlElement::Attribute> m_attributes;
    std::size_t m_opened = 0;
};

} // namespace

void parseXml(std::string document, XmlHandler& handler, Pacer& pacer) try {
    // orcus reads past the end of a document that stops inside a value or a comment. This suffix closes any of those,
    // and then causes a syntax error. In a complete document it is never reached.
    document += R"(;"'--> ]]> <<<<<<<<)";
    Relay relay(handler, pacer);
    orcus::sax_parser<Relay>(document.data(), document.size(), relay).parse();
} catch (const orcus::general_error&) {
    throw TableError(damaged);
} catch (const std::logic_error&) { // orcus throws this for a malformed character reference.
    throw TableError(damaged);
}

} // namespace lloyd
