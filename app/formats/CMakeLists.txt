find_package(PkgConfig REQUIRED)
pkg_check_modules(FORMAT_LIBRARIES REQUIRED IMPORTED_TARGET GLOBAL libarchive zlib)
find_package(GIF 5.1 REQUIRED GLOBAL)
find_package(JPEG REQUIRED GLOBAL)
find_package(PNG 1.6 REQUIRED GLOBAL)
find_package(TIFF 4.5 REQUIRED GLOBAL)
find_package(ZLIB REQUIRED GLOBAL)
# Debian 12 has no CMake packages for these.
find_library(DEFLATE_LIBRARY deflate REQUIRED)
find_library(LCMS_LIBRARY lcms2 REQUIRED)
find_library(WEBP_LIBRARY webp REQUIRED)
find_library(WEBP_DEMUX_LIBRARY webpdemux REQUIRED)
find_library(WEBP_MUX_LIBRARY webpmux REQUIRED)

lloyd_find_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})
list(FILTER sources EXCLUDE REGEX "^(arrow/.*|no_workbooks.cpp|xlsx_writer.cpp|xml.cpp)$")
target_sources(lloyd_app PRIVATE ${sources})
target_link_libraries(lloyd_app PRIVATE
  PkgConfig::FORMAT_LIBRARIES GIF::GIF JPEG::JPEG PNG::PNG TIFF::TIFF ZLIB::ZLIB
  ${DEFLATE_LIBRARY} ${LCMS_LIBRARY} ${WEBP_DEMUX_LIBRARY} ${WEBP_MUX_LIBRARY} ${WEBP_LIBRARY}
)

# The decoders of HEIC, AVIF and JPEG XL are loaded at run time, so only their headers are built in.
pkg_check_modules(CODECS REQUIRED libheif>=1.15 libavif>=0.11 libjxl>=0.7)
file(REAL_PATH ${pkgcfg_lib_CODECS_avif} avif_library)
string(REGEX REPLACE ".*\\.so\\.([0-9]+).*" "\\1" avif_abi ${avif_library})
set_source_files_properties(images/avif_decoder.cpp TARGET_DIRECTORY lloyd_app
  PROPERTIES COMPILE_DEFINITIONS LLOYD_AVIF_ABI="${avif_abi}")
string(REGEX MATCH "^[0-9]+\\.[0-9]+" jxl_abi ${CODECS_libjxl_VERSION})
set(LLOYD_CODEC_PACKAGES "libavif${avif_abi}, libjxl${jxl_abi}" CACHE INTERNAL "The Debian packages of these versions")

# conda-forge has neither of these.
pkg_check_modules(WORKBOOKS liborcus-0.17 xlsxwriter)
if(WORKBOOKS_FOUND)
  target_sources(lloyd_app PRIVATE xlsx_writer.cpp xml.cpp)
  list(FILTER WORKBOOKS_LINK_LIBRARIES INCLUDE REGEX "orcus-parser|xlsxwriter")
  target_link_libraries(lloyd_app PRIVATE ${WORKBOOKS_LINK_LIBRARIES})
  list(TRANSFORM WORKBOOKS_INCLUDE_DIRS PREPEND -isystem)
  set_source_files_properties(xlsx_writer.cpp xml.cpp TARGET_DIRECTORY lloyd_app
    PROPERTIES COMPILE_OPTIONS "${WORKBOOKS_INCLUDE_DIRS}")
else()
  target_sources(lloyd_app PRIVATE no_workbooks.cpp)
  message(NOTICE "Lloydscope: orcus 0.17 or libxlsxwriter is missing, so this build has no workbooks.")
endif()

set(LLOYD_ARROW_DIR "" CACHE PATH "Apache Arrow's include/ and lib/, as cmake/packaging/fetch_arrow.sh leaves them")
set(parquet_folder lib/lloydscope/parquet)
if(EXISTS ${LLOYD_ARROW_DIR}/include/parquet)
  add_subdirectory(arrow)
else()
  message(NOTICE "Lloydscope: LLOYD_ARROW_DIR does not lead to Apache Arrow, so this build has no Parquet.")
endif()
