version: "2"
run:
  tests: true
linters:
  default: standard
  disable:
    - govet # .ci/run has a step for go vet.
  enable:
    - bodyclose
    - copyloopvar
    - errorlint
    - exhaustive
    - gocritic
    - intrange
    - lll
    - misspell
    - modernize
    - nilerr
    - revive
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
  settings:
    exhaustive:
      default-signifies-exhaustive: true
    lll:
      line-length: 130
      tab-width: 1
    misspell:
      locale: UK
      mode: restricted
  exclusions:
    presets:
      - std-error-handling
formatters:
  enable:
    - gofmt
    - goimports
  settings:
    goimports:
      local-prefixes: [xobot]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
