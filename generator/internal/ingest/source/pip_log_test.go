package source

import (
	"strings"
	"testing"
)

func TestPipGivesHashesOnlyWhereEachFileHasOne(t *testing.T) {
	sum, inPath := strings.Repeat("a", 64), "/0a/1b/"+strings.Repeat("c", 60)+"/"
	var log pipLog
	for _, link := range []string{
		"/acme-1.0.0-py3-none-any.whl#sha256=" + sum,
		"/packages" + inPath + "acme-2.0.0-py3-none-any.whl",
		"/acme-3.0.0-py3-none-any.whl", "/acme-3.0.0.tar.gz#sha256=" + sum,
	} {
		log += pipLog("Found link https://example.org" + link + " (from https://example.org/simple/acme/), version: 1\n")
	}
	releases := log.releases("acme")
	for i, want := range []string{"#sha256=" + sum, inPath, ""} {
		if got := releases[i].Hashes; got != want {
			t.Errorf("%s has %q, want %q", releases[i].Version, got, want)
		}
	}
}
