# Finds the back end and the core from the compiler and its flags.

# Sets `out` to whether the preprocessor finds `condition` true. The answer is never cached, since
# the flags may have changed.
function(pqkit_compiler_has out condition flags)
    set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
    set(probe "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/pqkit_probe.c")
    file(WRITE "${probe}" "#if !(${condition})\n#error no\n#endif\nextern int probe;\nint probe;\n")
    try_compile(pqkit_probe_compiles "${CMAKE_CURRENT_BINARY_DIR}" "${probe}"
                COMPILE_DEFINITIONS ${flags})
    set(${out} ${pqkit_probe_compiles} PARENT_SCOPE)
    unset(pqkit_probe_compiles CACHE)
endfunction()

# `options` are those of add_compile_options, which try_compile does not see by itself. Windows, and
# a universal build for macOS, meet none of the conditions.
function(pqkit_choose_backend out options)
    string(REGEX MATCHALL "[ ;:](-m|--target=)[^ ;>]+" flags ";${options}")
    list(TRANSFORM flags REPLACE "^[ :]" "")
    list(REMOVE_ITEM flags "" -mllvm)

    # Armv8-M Mainline with the DSP extension runs ARMv7E-M code.
    set(armv7em "__ARM_ARCH_PROFILE == 'M' && defined(__ARM_FEATURE_DSP) && defined(__ARMEL__)")
    set(x86_64 "defined(__x86_64__) && defined(__LP64__) && defined(__SSE2__) && !defined(__CYGWIN__)")
    set(aarch64 "defined(__AARCH64EL__) && defined(__LP64__) && defined(__ARM_NEON)")
    foreach(backend armv7em x86_64 aarch64)
        pqkit_compiler_has(fits "defined(__GNUC__) && ${${backend}}" "${flags}")
        if(fits)
            set(${out} ${backend} PARENT_SCOPE)
            return()
        endif()
    endforeach()
    set(${out} portable PARENT_SCOPE)
endfunction()

# No macro tells a Cortex-M7 from a Cortex-M4, and each runs the other's code.
function(pqkit_choose_core out named flags)
    string(TOLOWER "${named}" core)
    if(NOT core MATCHES "^(cortex-m[47])?$")
        message(FATAL_ERROR "PQKIT_CORE is '${named}'; it must be cortex-m4, cortex-m7 or empty")
    endif()
    if(NOT core AND flags MATCHES "-m(cpu|tune)=cortex[-_]m7")
        set(core cortex-m7)
    endif()
    set(${out} "${core}" PARENT_SCOPE)
endfunction()
