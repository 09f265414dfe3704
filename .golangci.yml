version: "2"
run:
  build-tags: [real]
linters:
  default: standard
  enable: [bodyclose, errorlint, gocritic, misspell, nilerr, revive, unconvert, unparam, usestdlibvars]
  settings:
    misspell:
      mode: restricted
  exclusions:
    presets: [std-error-handling]
    paths: [node_modules]
formatters:
  enable: [gofmt, goimports]
