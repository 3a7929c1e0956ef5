# What find_package(pqkit) reads. It defines pqkit::pqkit and pqkit::nist.
include("${CMAKE_CURRENT_LIST_DIR}/pqkitTargets.cmake")
