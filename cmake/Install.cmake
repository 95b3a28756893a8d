include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/tdlemma)
set(header_folder ${CMAKE_INSTALL_INCLUDEDIR}/tdlemma)

if(SKBUILD)
  # A wheel carries the shared libraries too, all but the system's own. RPATH, unlike RUNPATH, also
  # serves the libraries that those load.
  set_target_properties(tdlemma PROPERTIES INSTALL_RPATH $ORIGIN/../lib)
  target_link_options(tdlemma PRIVATE LINKER:--disable-new-dtags)
  install(TARGETS tdlemma RUNTIME_DEPENDENCY_SET libraries COMPONENT executable)
  install(RUNTIME_DEPENDENCY_SET libraries DESTINATION lib COMPONENT executable
    PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|rt|pthread|gcc_s|stdc\\+\\+)\\.so")
else()
  install(TARGETS tdlemma COMPONENT executable)
endif()
install(TARGETS tdlemma_reference tdlemma_fast tdlemma_check tdlemma_guard tdlemma_experiment tdlemma_reports tdlemma_cli tdlemma_gtest
  EXPORT tdlemma-targets INCLUDES DESTINATION ${header_folder})
install(DIRECTORY lib/ DESTINATION ${header_folder} FILES_MATCHING PATTERN *.hpp)
install(EXPORT tdlemma-targets NAMESPACE tdlemma:: DESTINATION ${package_folder})
write_basic_package_version_file(tdlemma-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/tdlemma-config.cmake cmake/Dependencies.cmake
  ${PROJECT_BINARY_DIR}/tdlemma-config-version.cmake DESTINATION ${package_folder})
