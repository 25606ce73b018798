# The two mains, as libraries, so that any set of claims can be linked with them.
lemmacheck_add_layer(app . BATCHED ALONE command_line.cpp
                     PUBLIC lemmacheck::reports lemmacheck::bound PRIVATE CLI11::CLI11)
target_compile_options(lemmacheck_app PRIVATE -Og)
lemmacheck_add_layer(gtest_main gtest PUBLIC lemmacheck::check lemmacheck::bound GTest::gtest)
