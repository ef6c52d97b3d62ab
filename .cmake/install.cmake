# The headers, the tool, the files by which CMake and pkg-config find them, and the packages.
include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_DATADIR}/cmake/linnet)

install(DIRECTORY include/linnet TYPE INCLUDE)
install(FILES LICENSE README.md CHANGELOG.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)
if(TARGET linnet_tool)
  install(TARGETS linnet_tool)
endif()

# The tool writes its own man page and shell completion.
if(TARGET linnet_tool AND NOT CMAKE_CROSSCOMPILING)
  add_custom_command(OUTPUT linnet.1 linnet.bash DEPENDS linnet_tool
                     COMMAND linnet_tool manual > linnet.1
                     COMMAND linnet_tool completion > linnet.bash)
  add_custom_target(linnet_manual ALL DEPENDS linnet.1 linnet.bash)
  install(FILES ${PROJECT_BINARY_DIR}/linnet.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${PROJECT_BINARY_DIR}/linnet.bash RENAME linnet
          DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
endif()

# Two export sets, so that a host without zlib can still load the core.
install(TARGETS linnet EXPORT linnet-core INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT linnet-core NAMESPACE linnet:: DESTINATION ${package_folder})
if(TARGET linnet_io)
  install(TARGETS linnet_io EXPORT linnet-io)
  install(EXPORT linnet-io NAMESPACE linnet:: DESTINATION ${package_folder})
endif()
write_basic_package_version_file(linnet-config-version.cmake COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
install(FILES .cmake/linnet-config.cmake ${PROJECT_BINARY_DIR}/linnet-config-version.cmake
        DESTINATION ${package_folder})

# Relative to the .pc file, so that the installed tree can be moved.
file(RELATIVE_PATH pkgconfig_to_headers ${CMAKE_INSTALL_FULL_DATADIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
foreach(module linnet linnet-io)
  configure_file(.cmake/${module}.pc.in ${module}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${module}.pc DESTINATION ${CMAKE_INSTALL_DATADIR}/pkgconfig)
endforeach()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ DEB)
  set(CPACK_PACKAGE_CONTACT "The linnet authors")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION science)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libxxhash-dev, zlib1g-dev")
  set(CPACK_SOURCE_IGNORE_FILES "/[.]git/" "^${PROJECT_SOURCE_DIR}/build")
  include(CPack)
endif()
