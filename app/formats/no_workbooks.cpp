// Takes the place of xlsx_writer.cpp and xml.cpp in a build that lacks their libraries.

#include "app/formats/xlsx_writer.h"
#include "app/formats/xml.h"
#include "app/tables/table_error.h"

namespace lloyd {

constexpr auto lacking = "this build has no workbooks, since it was made without orcus and libxlsxwriter. Use CSV";

void parseXml(std::string /*document*/, XmlHandler& /*handler*/, Pacer& /*pacer*/) {
    throw TableError(lacking);
}

std::string xlsxRefusal(const Table& /*table*/, const RowSet& /*selection*/) {
    return lacking;
}

std::vector<std::string> writeXlsx(OutputFile& /*file*/, const LabelledRows& /*rows*/, Pacer& /*pacer*/) {
    throw TableError(lacking);
}

void writeSheets(OutputFile& /*file*/, std::span<const SheetOfCells> /*sheets*/, Pacer& /*pacer*/) {
    throw TableError(lacking);
}

} // namespace lloyd
