# Only what runs for every case is worth optimising in full.
function(language_batch name level)
  list(TRANSFORM ARGN REPLACE ".+" "language/\\0.cpp")
  lemmacheck_batch(lemmacheck_language ${name} ${ARGN})
  lemmacheck_optimise_batch(lemmacheck_language ${name} ${level})
endfunction()

language_batch(reading g tokens parser parse_statements parse_expressions advice script shapes
               resolver resolve_statements resolve_domains resolve_expressions resolve_calls
               resolve_chance resolve_formulas reruns
               steps annotations write explain)
language_batch(evaluating 2 evaluator kernels conditions traversal matrices domain runner function
               array_functions domains)
language_batch(calculus 1 circuit calculus series series_functions piece univariate curvature
               descent minimum)
language_batch(arb 2 pointwise_functions quadrature)
language_batch(chance 2 lottery detour schedule words outcomes mean)
language_batch(histories 1 history ranges simulation)
language_batch(sampling 2 laws runs)
