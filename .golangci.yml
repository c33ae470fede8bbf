version: "2"
run:
  tests: true
linters:
  default: standard
  enable: [bodyclose, errorlint, gochecknoinits, misspell, nilerr, unconvert, unparam, wastedassign]
  settings:
    errcheck:
      exclude-functions: # they return their receiver, for chaining
        - (*skilltest/dsl.Diagnostic).Advise
        - (*skilltest/dsl.Diagnostic).Suggest
        - (*skilltest/dsl.Diagnostic).See
  exclusions:
    presets: [std-error-handling]
