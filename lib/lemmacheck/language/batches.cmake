function(language_batch name)
  list(TRANSFORM ARGN REPLACE ".+" "language/\\0.cpp")
  lemmacheck_batch(lemmacheck_language ${name} ${ARGN})
endfunction()

language_batch(reading tokens parser parse_statements parse_expressions advice)
language_batch(resolving script shapes resolver resolve_statements resolve_domains
               resolve_expressions resolve_calls)
language_batch(describing steps annotations write explain)
language_batch(evaluating evaluator kernels conditions traversal matrices domain runner calculus)
language_batch(rows function array_functions domains)
language_batch(analysis circuit series series_functions piece univariate curvature descent minimum)
language_batch(arb pointwise_functions quadrature)
