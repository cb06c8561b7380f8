configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

# Each file in Unit/ is part of one GoogleTest program.
file(GLOB UnitTests CONFIGURE_DEPENDS Unit/*.cpp)
find_package(GTest QUIET)
if(GTest_FOUND)
  add_executable(acccc-unit-tests ${UnitTests})
  target_link_libraries(acccc-unit-tests PRIVATE accccDirective accccEmit
                                                 accccRuntime accccTasks
                                                 GTest::gtest_main)
  target_include_directories(acccc-unit-tests PRIVATE ../runtime
                                                      ../runtime/include)
else()
  message(STATUS "No GoogleTest (libgtest-dev): building without unit tests")
endif()
