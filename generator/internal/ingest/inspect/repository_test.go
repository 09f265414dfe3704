package inspect

import (
	"testing"

	"github.com/annals-archive/annals/generator/internal/ingest/archive"
	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
)

func TestRepositoryIsAnHTTPSPage(t *testing.T) {
	const page = "https://example.org/team/acme"
	for field, want := range map[string]string{
		`"https://example.org/team/acme/"`:                                page,
		`{"type": "git", "url": "git+https://example.org/team/acme.git"}`: page,
		`"https://me:secret@example.org/team/acme.git?token=secret#main"`: page,
		`"https://example.org/\"><b>"`:                                    "https://example.org/%22%3E%3Cb%3E",
		`"https://me:1/2@example.org/team/acme"`:                          "",
		`"http://example.org/team/acme"`:                                  "",
		`"javascript:alert(1)"`:                                           "",
		`"team/acme"`:                                                     "",
		`7`:                                                               "",
	} {
		tree := &archive.Tree{Kind: ecosystem.NPM, Files: []archive.File{{Path: packageJSON, Data: `{"repository": ` + field + `}`}}}
		if got := Facts(tree).Repository; got != want {
			t.Errorf("%s: got %q, want %q", field, got, want)
		}
	}
	metadata := "Name: acme\nProject-URL: Homepage, https://example.org/\nProject-URL: Repository, " + page + "\n"
	tree := &archive.Tree{Kind: ecosystem.PyPI, Files: []archive.File{{Path: "PKG-INFO", Data: metadata}}}
	if got := Facts(tree).Repository; got != page {
		t.Errorf("Python: got %q", got)
	}
}
