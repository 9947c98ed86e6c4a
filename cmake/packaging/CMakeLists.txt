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

install(FILES ${root}/README.md NOTICES.md ${root}/resources/samples/CREDITS.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY ${root}/docs DESTINATION ${CMAKE_INSTALL_DOCDIR})

# install_license(NAME PATTERN...) installs the first file that matches, if any does.
function(install_license name)
  foreach(pattern IN LISTS ARGN)
    file(GLOB found ${pattern})
    if(found)
      list(GET found 0 path)
      file(REAL_PATH ${path} path)
      install(FILES ${path} RENAME ${name}.txt DESTINATION ${CMAKE_INSTALL_DOCDIR}/licenses)
      return()
    endif()
  endforeach()
endfunction()
install_license(Apache-2.0 /usr/share/common-licenses/Apache-2.0)
install_license(bootstrap-icons ${root}/resources/icons/bootstrap/LICENSE.txt)
install_license(cli11 /usr/share/doc/libcli11-dev/copyright)
install_license(eigen /usr/share/doc/libeigen3-dev/copyright)
install_license(highway /usr/share/doc/libhwy-dev/copyright)
install_license(onetbb /usr/share/doc/libtbb-dev/copyright)
install_license(orcus /usr/share/doc/liborcus-dev/copyright)
if(TARGET lloyd_parquet)
  install_license(arrow ${LLOYD_ARROW_DIR}/licenses/LICENSE.txt)
  install_license(arrow-notice ${LLOYD_ARROW_DIR}/licenses/NOTICE.txt)
endif()
if(LLOYD_WITH_CUDA)
  # NVIDIA's installer has one file for the whole toolkit, and each of its wheels has its own. Those of
  # conda-forge's packages are all the toolkit's.
  set(toolkit ${CMAKE_CUDA_COMPILER_TOOLKIT_ROOT})
  foreach(part IN ITEMS cuda_runtime cuda_cccl nvtx)
    set(wheel nvidia_${part}-*.dist-info/licenses/*)
    install_license(${part} ${toolkit}/dist-info/${wheel} ${toolkit}/../../${wheel} ${toolkit}/EULA.txt ${toolkit}/LICENSE
      ${toolkit}/../../licenses/cuda-cudart-static-*/*)
  endforeach()
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME lloydscope)
set(CPACK_PACKAGE_DESCRIPTION "Shows every step of k-means beside its measured timings, quantizes images and
clusters tables, in a window or from a script. It uses an NVIDIA GPU where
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
