lemmacheck_add_layer(reports . PUBLIC lemmacheck::check)
target_include_directories(lemmacheck_reports PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
