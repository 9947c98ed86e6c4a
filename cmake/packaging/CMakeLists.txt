include(GNUInstallDirs)
set(CMAKE_INSTALL_DOCDIR ${CMAKE_INSTALL_DATADIR}/doc/lloydscope)
set(root ${PROJECT_SOURCE_DIR})

install(TARGETS lloydscope lloydscope-cli)

string(TIMESTAMP release_date %Y-%m-%d UTC)
configure_file(metainfo.xml.in org.lloydscope.lloydscope.metainfo.xml @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/org.lloydscope.lloydscope.metainfo.xml
  DESTINATION ${CMAKE_INSTALL_DATADIR}/metainfo)
install(FILES lloydscope.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES mime.xml RENAME lloydscope.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages)
install(FILES ${root}/resources/icons/lloydscope.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)

install(FILES ${root}/README.md ${root}/CHANGELOG.md NOTICES.md ${root}/resources/samples/CREDITS.md
  DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY ${root}/docs DESTINATION ${CMAKE_INSTALL_DOCDIR})

include(licenses.cmake)
set(license_place DESTINATION ${CMAKE_INSTALL_DOCDIR}/licenses)
install_engine_licenses()
install_license(bootstrap-icons ${root}/resources/icons/bootstrap/LICENSE.txt)
install_license(cli11 /usr/share/doc/libcli11-dev/copyright)
install_license(orcus /usr/share/doc/liborcus-dev/copyright)
if(TARGET lloyd_parquet)
  install_license(arrow ${LLOYD_ARROW_DIR}/licenses/LICENSE.txt)
  install_license(arrow-notice ${LLOYD_ARROW_DIR}/licenses/NOTICE.txt)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME lloydscope)
set(CPACK_PACKAGE_DESCRIPTION "Shows every step of five clustering methods, maps and clusters tables, and
quantizes images, in a window or from a script. It uses an NVIDIA GPU where
there is a driver, and the CPU otherwise. The engine comes as a C++ library too.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_THREADS 0)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
# What is loaded at run time, which dpkg-shlibdeps cannot see: Qt's platform and icon plugins, a font, and decoders.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, qt6-wayland, libqt6svg6, fonts-dejavu-core, ${LLOYD_CODEC_PACKAGES}")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
  "desktop-file-utils, hicolor-icon-theme, libheif1, qt6-image-formats-plugins, shared-mime-info")
include(CPack)
