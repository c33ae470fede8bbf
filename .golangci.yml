version: "2"
run:
  tests: true
linters:
  default: standard
  enable: [bodyclose, errorlint, gochecknoinits, misspell, nilerr, unconvert, unparam, wastedassign]
  exclusions:
    presets: [std-error-handling]
