version: "2"
run:
  build-tags: [real]
linters:
  default: standard
  enable: [bodyclose, depguard, errorlint, gocritic, misspell, nilerr, revive, unconvert, unparam, usestdlibvars]
  settings:
    # Imports go down this list of stages, never up, and ingest meets site, report and derive only in the store:
    # testkit, build and check, releases, workspace, site, report, derive, ingest, input, store, model, text, parallel, reuse and tell.
    # Each rule keeps one stage from being imported by the files that it lists.
    depguard:
      rules:
        testkit:
          files: ["$all", "!$test", "!**/generator/internal/testkit/**"]
          deny:
            - pkg: github.com/annals-archive/annals/generator/internal/testkit
              desc: the product never imports testkit
        commands:
          files: ["**/generator/internal/{releases,workspace,site,report,derive,ingest,input,store,model,text,parallel,reuse,tell}/**", "!$test"]
          deny:
            - pkg: github.com/annals-archive/annals/generator/internal/build
              desc: imports go down the stages, never up
            - pkg: github.com/annals-archive/annals/generator/internal/check
              desc: imports go down the stages, never up
        releases:
          files: ["**/generator/internal/{workspace,site,report,derive,ingest,input,store,model,text,parallel,reuse,tell}/**", "!$test"]
          deny:
            - pkg: github.com/annals-archive/annals/generator/internal/releases
              desc: imports go down the stages, never up
        workspace:
          files: ["**/generator/internal/{site,report,derive,ingest,input,store,model,text,parallel,reuse,tell}/**", "!$test"]
          deny:
            - pkg: github.com/annals-archive/annals/generator/internal/workspace
              desc: imports go down the stages, never up
        site:
          files: ["**/generator/internal/{report,derive,ingest,input,store,model,text,parallel,reuse,tell}/**", "!$test"]
          deny:
            - pkg: github.com/annals-archive/annals/generator/internal/site
              desc: imports go down the stages, never up
        report:
          files: ["**/generator/internal/{derive,ingest,input,store,model,text,parallel,reuse,tell}/**", "!$test"]
          deny:
            - pkg: github.com/annals-archive/annals/generator/internal/report
              desc: imports go down the stages, never up
        derive:
          files: ["**/generator/internal/{ingest,input,store,model,text,parallel,reuse,tell}/**", "!$test"]
          deny:
            - pkg: github.com/annals-archive/annals/generator/internal/derive
              desc: imports go down the stages, never up
        ingest:
          files: ["**/generator/internal/{site,report,derive,input,store,model,text,parallel,reuse,tell}/**", "!$test"]
          deny:
            - pkg: github.com/annals-archive/annals/generator/internal/ingest
              desc: what ingest finds reaches the other stages through the store
        input:
          files: ["**/generator/internal/{store,model,text,parallel,reuse,tell}/**", "!$test"]
          deny:
            - pkg: github.com/annals-archive/annals/generator/internal/input
              desc: imports go down the stages, never up
        store:
          files: ["**/generator/internal/{model,text,parallel,reuse,tell}/**", "!$test"]
          deny:
            - pkg: github.com/annals-archive/annals/generator/internal/store
              desc: imports go down the stages, never up
        model:
          files: ["**/generator/internal/{text,parallel,reuse,tell}/**", "!$test"]
          deny:
            - pkg: github.com/annals-archive/annals/generator/internal/model
              desc: imports go down the stages, never up
        text:
          files: ["**/generator/internal/{parallel,reuse}/**", "!$test"]
          deny:
            - pkg: github.com/annals-archive/annals/generator/internal/text
              desc: imports go down the stages, never up
    misspell:
      mode: restricted
  exclusions:
    presets: [std-error-handling]
    paths: [node_modules]
formatters:
  enable: [gofmt, goimports]
