//go:build unix

package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
)

var googleReleases = strings.Fields("7.0.0 7.0.1 7.1.0 7.1.1 7.2.0 7.3.0 7.4.0 7.5.0 7.6.0 7.7.0 7.8.0 7.9.0 7.10.0 7.11.0 7.13.0 7.14.0 7.14.1 7.15.0 7.16.0 7.17.0")

// schemas measures a build of a Terraform provider from a folder of its schemas.
func (b *bench) schemas() {
	var files []string
	for _, version := range googleReleases {
		files = append(files, b.googleSchema(version))
	}
	decode := func(i int) { check(json.Unmarshal(must(os.ReadFile(files[i])), new(any))) }
	times := samples{}
	var s *site
	for range b.runs {
		times.add("in turn", timed(func() {
			for i := range files {
				decode(i)
			}
		}))
		times.add("floor", timed(func() { twoAtATime(len(files), decode) }))
		s = b.newSite("google", files)
		times.add("cold", s.build())
	}
	note("decoding the 20 schemas with `encoding/json`, in turn", seconds(times.median("in turn")))
	note("the same, two at a time", seconds(times.median("floor")))
	relative("cold build", times.median("cold"), times.median("floor"), 3, "that")
	note("its peak memory, and its site", megabytes(s.peak)+" and "+megabytes(bytesIn(s.path("dist"), "")))
}

// googleSchema returns the file of a release's schema.
func (b *bench) googleSchema(version string) string {
	schema := filepath.Join(b.dir, "google-"+version+".json")
	if _, err := os.Stat(schema); err != nil {
		dir := filepath.Join(writeModules(filepath.Join(b.dir, "module"), 1), "0")
		b.installGoogle(dir, version)
		run("sh", "-c", `"$1" -chdir="$2" providers schema -json >"$3.partial" && mv "$3.partial" "$3"`, "sh", b.tofu(), dir, schema)
	}
	return schema
}

func (b *bench) installGoogle(module, version string) {
	run(b.tofu(), "-chdir="+module, "init", "-plugin-dir="+filepath.Join(b.conda("terraform-provider-google", version), "plugins"))
}

func (b *bench) tofu() string { return filepath.Join(b.conda("opentofu", "1.11.5"), "bin", "tofu") }

// conda returns the folder of a package from conda-forge.
func (b *bench) conda(name, version string) string {
	prefix := filepath.Join(b.dir, "conda", name+"-"+version)
	if _, err := os.Stat(prefix); err != nil {
		run("micromamba", "create", "--quiet", "--yes", "--no-deps", "--prefix", prefix, "--channel", "conda-forge", name+"=="+version)
	}
	return prefix
}
