# Release archives. `goreleaser release --snapshot --clean` makes them in release/ and publishes nothing.
version: 2
project_name: annals
dist: release # dist/ is the site

builds:
  - main: ./cmd/annals
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.version={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files: [README*, LICENSE*, docs/*]

checksum:
  name_template: checksums.txt
