# The library alone: CMake and a C11 compiler. The sources come from the manifests.
cmake_minimum_required(VERSION 3.20)
project(pqkit VERSION 0.1.0 LANGUAGES C)

include(CheckCSourceCompiles)
include(GNUInstallDirs)
include(cmake/manifests.cmake)

set(PQKIT_VARIANT speed CACHE STRING "speed, small, portable, fpu or masked")
set_property(CACHE PQKIT_VARIANT PROPERTY STRINGS speed small portable fpu masked)
set(PQKIT_SCHEMES "" CACHE STRING "What to build, such as ml-kem;ml-dsa. Empty for all but research")
option(PQKIT_ALLOW_BROKEN "Let PQKIT_SCHEMES name a broken scheme, as a benchmark" OFF)
set(PQKIT_CORE "" CACHE STRING "cortex-m4 or cortex-m7, to schedule for. Empty to follow -mcpu")
option(PQKIT_NIST_LONG_LONG_RANDOMBYTES "randombytes takes an unsigned long long length" OFF)
option(PQKIT_NIST_LONG_LONG_LENGTHS "crypto_sign takes unsigned long long lengths" OFF)
option(PQKIT_FALCON_FMA "Let Falcon fuse multiply-adds on 64-bit hosts; see docs/falcon.md" OFF)
option(PQKIT_WERROR "Treat warnings as errors" OFF)

if(NOT PQKIT_VARIANT MATCHES "^(speed|small|portable|fpu|masked)$")
    message(FATAL_ERROR
        "PQKIT_VARIANT is '${PQKIT_VARIANT}'; it must be speed, small, portable, fpu or masked")
endif()

# The back end follows what the compiler's flags say about the core. Windows, and a universal
# build for macOS, pass none of these probes.
function(pqkit_choose_backend out)
    set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
    check_c_source_compiles([[
        #if !defined(__ARM_ARCH_7EM__) || !defined(__ARMEL__) || !defined(__GNUC__)
        #error not little-endian ARMv7E-M with GCC or Clang
        #endif
        int probe;
    ]] PQKIT_CORE_IS_ARMV7EM)
    check_c_source_compiles([[
        #if !defined(__x86_64__) || !defined(__LP64__) || !defined(__SSE2__)
        #error not x86-64 with GCC or Clang
        #elif defined(__CYGWIN__)
        #error not the System V calling convention
        #endif
        int probe;
    ]] PQKIT_CORE_IS_X86_64)
    check_c_source_compiles([[
        #if !defined(__AARCH64EL__) || !defined(__LP64__) || !defined(__ARM_NEON)
        #error not little-endian AArch64 with NEON, and GCC or Clang
        #endif
        int probe;
    ]] PQKIT_CORE_IS_AARCH64)
    if(PQKIT_VARIANT STREQUAL "portable")
        set(${out} portable PARENT_SCOPE)
    elseif(PQKIT_CORE_IS_ARMV7EM)
        set(${out} armv7em PARENT_SCOPE)
    elseif(PQKIT_CORE_IS_X86_64)
        set(${out} x86_64 PARENT_SCOPE)
    elseif(PQKIT_CORE_IS_AARCH64)
        set(${out} aarch64 PARENT_SCOPE)
    else()
        set(${out} portable PARENT_SCOPE)
    endif()
endfunction()

pqkit_choose_backend(backend)
# No macro tells a Cortex-M7 from a Cortex-M4, and each runs the other's code.
string(TOLOWER "${PQKIT_CORE}" core)
if(NOT core MATCHES "^(cortex-m[47])?$")
    message(FATAL_ERROR "PQKIT_CORE is '${PQKIT_CORE}'; it must be cortex-m4, cortex-m7 or empty")
endif()
get_directory_property(inherited_options COMPILE_OPTIONS)
if(NOT core AND "${CMAKE_C_FLAGS} ${inherited_options}" MATCHES "-m(cpu|tune)=cortex[-_]m7")
    set(core cortex-m7)
endif()
message(STATUS "pqkit: variant ${PQKIT_VARIANT}, back end ${backend} ${core}")

pqkit_choose_manifests(manifests "${CMAKE_CURRENT_SOURCE_DIR}" "${PQKIT_SCHEMES}"
                       "${PQKIT_ALLOW_BROKEN}")
set(sources)
foreach(manifest IN LISTS manifests)
    pqkit_manifest_sources(listed "${manifest}" ${backend} ${PQKIT_VARIANT} "${core}")
    list(APPEND sources ${listed})
endforeach()

add_library(pqkit STATIC ${sources})
add_library(pqkit::pqkit ALIAS pqkit)
target_compile_features(pqkit PRIVATE c_std_11)
target_include_directories(pqkit
    PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
           $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
    PRIVATE src)

# The C compiler's driver assembles too, so the core's flags need not be repeated for ASM.
list(FILTER sources INCLUDE REGEX "\\.S$")
set_source_files_properties(${sources} PROPERTIES
    LANGUAGE C COMPILE_OPTIONS "-x;assembler-with-cpp")

if(PQKIT_FALCON_FMA)
    target_compile_definitions(pqkit PRIVATE PQKIT_FALCON_FMA)
endif()
if(PQKIT_NIST_LONG_LONG_RANDOMBYTES)
    target_compile_definitions(pqkit PRIVATE PQKIT_NIST_LONG_LONG_RANDOMBYTES)
endif()
if(PQKIT_NIST_LONG_LONG_LENGTHS)
    target_compile_definitions(pqkit PUBLIC PQKIT_NIST_LONG_LONG_LENGTHS)
endif()
if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
    target_compile_options(pqkit PRIVATE -Wall -Wextra -ffunction-sections -fdata-sections
                                         $<$<BOOL:${PQKIT_WERROR}>:-Werror>)
    # With no build type and no level among the flags, CMake would not optimise at all.
    if(NOT CMAKE_C_FLAGS MATCHES "(^| )-O")
        set(level "$<IF:$<STREQUAL:${PQKIT_VARIANT},small>,-Os,-O2>")
        target_compile_options(pqkit PRIVATE "$<$<STREQUAL:$<CONFIG>,>:${level}>")
    endif()
endif()

install(TARGETS pqkit)
install(DIRECTORY include/pqkit TYPE INCLUDE)
