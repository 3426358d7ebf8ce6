cmake_minimum_required(VERSION 3.30)
project(riskcurve LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_INTERPROCEDURAL_OPTIMIZATION OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)

find_package(Python 3.15 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 CONFIG REQUIRED)
find_package(Threads REQUIRED)

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set(RISKCURVE_BUILDS baseline avx2 avx512 CACHE STRING "The CPU variants to build")
else()
  set(RISKCURVE_BUILDS baseline CACHE STRING "The CPU variants to build")
endif()
list(GET RISKCURVE_BUILDS 0 first_build)
set(RISKCURVE_TEST_BUILD ${first_build} CACHE STRING "The CPU variant that the C++ tests link; empty for no tests")
option(RISKCURVE_UNITY "Compile each directory as one unit: faster from clean, slower to rebuild" ON)
option(RISKCURVE_SANITIZE "Build with ASan and UBSan" OFF)

if(MSVC)
  set(common_flags /bigobj /utf-8)
  set(avx2_flags /arch:AVX2)
  set(avx512_flags /arch:AVX512)
else()
  set(common_flags -Wall -Wextra -Wno-ignored-attributes -fno-math-errno -ffp-contract=fast)
  set(avx2_flags -march=x86-64-v3)
  set(avx512_flags -march=x86-64-v4 -mprefer-vector-width=512)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # GCC 12 reports the deliberately undefined registers of its own AVX-512 headers.
  list(APPEND avx512_flags -Wno-maybe-uninitialized -Wno-uninitialized)
elseif(CMAKE_CXX_COMPILER_ID MATCHES Clang)
  # Some hot loops join conditions with & and | to avoid branches.
  list(APPEND common_flags -Wno-bitwise-instead-of-logical)
endif()
if(RISKCURVE_SANITIZE)
  list(APPEND common_flags -O2 -g1 -UNDEBUG -fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
  # These checks spill every temporary to the stack, which slows the tests over tenfold. An invalid pointer is still
  # reported when it is dereferenced.
  list(APPEND common_flags -fno-sanitize=null,alignment,vptr,object-size,pointer-overflow)
  file(GLOB_RECURSE kernel_sources cpp/linalg/*.cpp cpp/numerics/*.cpp
       cpp/solvers/proximal_newton/coordinate_descent.cpp)
  set_source_files_properties(${kernel_sources} PROPERTIES COMPILE_OPTIONS -fno-sanitize-address-use-after-scope
                                                           SKIP_PRECOMPILE_HEADERS ON)
endif()

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} cpp/*.cpp)
file(GLOB_RECURSE binding_sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} cpp/bindings/*.cpp)
file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} cpp/tests/*.cpp)
list(FILTER library_sources EXCLUDE REGEX "^cpp/(bindings|tests|third_party)/")

# Each directory of cpp/ is one unity group, so that Eigen's and pybind11's templates are instantiated once in it.
foreach(source IN LISTS library_sources binding_sources test_sources)
  string(REGEX REPLACE "^cpp/([^/]+)/.*" "\\1" directory ${source})
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${directory})
endforeach()
set(CMAKE_UNITY_BUILD ${RISKCURVE_UNITY})

# One library and one module for each instruction set. Variants share no object code, so none can execute another's
# instructions.
foreach(build IN LISTS RISKCURVE_BUILDS)
  set(library riskcurve_${build})
  add_library(${library} STATIC ${library_sources})
  target_include_directories(${library} PUBLIC cpp)
  target_include_directories(${library} SYSTEM PUBLIC cpp/third_party/eigen)
  target_compile_definitions(${library} PUBLIC EIGEN_USE_AVX512_GEMM_KERNELS=0 EIGEN_USE_AVX512_TRSM_KERNELS=0)
  target_compile_options(${library} PUBLIC ${common_flags} ${${build}_flags})
  target_precompile_headers(${library} PRIVATE cpp/base/arrays.hpp)
  target_link_libraries(${library} PUBLIC Threads::Threads)

  set(module _core_${build})
  pybind11_add_module(${module} ${binding_sources})
  target_compile_definitions(${module} PRIVATE RISKCURVE_MODULE=${module})
  target_link_libraries(${module} PRIVATE ${library})
  set_target_properties(${library} ${module} PROPERTIES UNITY_BUILD_MODE GROUP)
  install(TARGETS ${module} DESTINATION riskcurve)
endforeach()

if(RISKCURVE_TEST_BUILD)
  find_package(GTest CONFIG REQUIRED)
  add_executable(riskcurve_tests EXCLUDE_FROM_ALL ${test_sources})
  set_target_properties(riskcurve_tests PROPERTIES UNITY_BUILD_MODE GROUP)
  # -O1 shortens the compilation. -UNDEBUG enables the assertions in header code; RISKCURVE_SANITIZE enables the rest.
  target_compile_options(riskcurve_tests PRIVATE -O1 -UNDEBUG)
  # At -O1, GCC reports registers that Eigen's products leave unset on branches that never run.
  target_compile_options(riskcurve_tests PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
  target_link_libraries(riskcurve_tests PRIVATE riskcurve_${RISKCURVE_TEST_BUILD} GTest::gtest_main)
endif()
