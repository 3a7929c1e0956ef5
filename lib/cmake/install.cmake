# Installs the library, the headers of what was built, and the files that let CMake and pkg-config
# find them. The installed tree may be moved.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

function(pqkit_install headers)
    set_target_properties(pqkit_nist PROPERTIES EXPORT_NAME nist)
    install(TARGETS pqkit pqkit_nist EXPORT pqkit INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
    list(REMOVE_DUPLICATES headers)
    foreach(header IN LISTS headers)
        get_filename_component(folder "${header}" DIRECTORY)
        install(FILES "include/${header}" DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/${folder}")
    endforeach()

    set(package "${CMAKE_INSTALL_LIBDIR}/cmake/pqkit")
    set(version_file "${CMAKE_CURRENT_BINARY_DIR}/pqkitConfigVersion.cmake")
    write_basic_package_version_file("${version_file}" COMPATIBILITY SameMajorVersion)
    install(EXPORT pqkit NAMESPACE pqkit:: FILE pqkitTargets.cmake DESTINATION "${package}")
    install(FILES cmake/pqkitConfig.cmake "${version_file}" DESTINATION "${package}")

    file(RELATIVE_PATH includedir "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig"
         "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
    set(libraries -lpqkit)
    get_target_property(type pqkit_nist TYPE)
    if(type STREQUAL "STATIC_LIBRARY")
        set(libraries "-lpqkit_nist -lpqkit")
    endif()
    set(definitions "")
    if(PQKIT_NIST_LONG_LONG_LENGTHS)
        set(definitions " -DPQKIT_NIST_LONG_LONG_LENGTHS")
    endif()
    configure_file(cmake/pqkit.pc.in pqkit.pc @ONLY)
    install(FILES "${CMAKE_CURRENT_BINARY_DIR}/pqkit.pc"
            DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
endfunction()
