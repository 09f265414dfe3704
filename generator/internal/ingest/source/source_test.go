package source

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t testing.TB, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got error %v, want one with %q", err, part)
		}
	}
}

func newSource(t testing.TB, spec Spec) Source {
	t.Helper()
	source, err := New(spec)
	must(t, err)
	return source
}

func list(t testing.TB, source Source) Listing {
	t.Helper()
	listing, err := source.List(t.Context())
	must(t, err)
	return listing
}

func fetch(t testing.TB, source Source, r Offer) string {
	t.Helper()
	path, err := source.Fetch(t.Context(), r, t.TempDir())
	must(t, err)
	return readFile(t, path)
}

func readFile(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return string(data)
}

// wantReleases compares releases with their summaries: the version, then the date and the yank where there is one.
func wantReleases(t testing.TB, listing Listing, want ...string) {
	t.Helper()
	var got []string
	for _, r := range listing.Releases {
		summary := r.Version
		if !r.Date.IsZero() {
			summary += " " + r.Date.Format(time.RFC3339)
		}
		if r.Yanked {
			summary += fmt.Sprintf(" yanked(%s)", r.YankReason)
		}
		got = append(got, summary)
	}
	if fmt.Sprintf("%q", got) != fmt.Sprintf("%q", want) {
		t.Fatalf("got  %q\nwant %q", got, want)
	}
}

func TestNames(t *testing.T) {
	neither := []string{
		"", "-g", "--registry=x", ".", "..", "./a", "/a", `a\b`, "~/a", "a/b", "a b", "a\n", "a@1", "a==1", "a[b]", "a;b", "a&b",
		"file:a", "github:a/b", "git+ssh://example.org/a", "a.tgz", "a.TAR.GZ", "_a", "é", strings.Repeat("a", 215),
	}
	for _, name := range append(neither, "@a", "@a/", "@a/..", "@-a/b", "@a/b/c", "@a/b.tgz") {
		if validName(onNPM(name)) == nil {
			t.Errorf("npm name %q was accepted", name)
		}
	}
	for _, name := range append(neither, "@a/b", "a-", "a.whl", "a.zip") {
		if validName(onPyPI(name)) == nil {
			t.Errorf("PyPI name %q was accepted", name)
		}
	}
	for _, name := range []string{"a", "@pulumi/gcp", "JSONStream", "lodash.get", "@a-b/_c", "7zip"} {
		must(t, validName(onNPM(name)))
	}
	for _, name := range []string{"a", "Pulumi_GCP", "zope.interface"} {
		must(t, validName(onPyPI(name)))
	}
}

func TestNewRefusesBadSpecs(t *testing.T) {
	for spec, want := range map[Spec]string{
		{}: "exactly one",
		{Package: ecosystem.Package{Ecosystem: "cargo", Name: "a"}}:           "no registry of the kind",
		{Package: onNPM("a"), Dir: "a"}:                                       "exactly one",
		{Package: onNPM("-a")}:                                                "not an npm package's name",
		{Package: onPyPI("https://u:hunter2@a.example")}:                      "not a PyPI project's name",
		{Package: onNPM("a"), TokenEnv: "T"}:                                  "token_env needs registry",
		{Dir: "a", Registry: "https://a.example"}:                             "not with dir",
		{Package: onNPM("a"), Registry: "a.example"}:                          "not an http or https URL",
		{Package: onNPM("a"), Registry: "file:///a"}:                          "not an http or https URL",
		{Package: onNPM("a"), Registry: "https://a.example/?k=hunter2"}:       "has a query",
		{Package: onNPM("a"), Registry: "https://u:hunter2%@a.example"}:       "percent-encode",
		{Package: onNPM("a"), Registry: "https://u:12/hunter2@a.example/npm"}: "percent-encode",
	} {
		_, err := New(spec)
		wantError(t, err, want)
		if strings.Contains(fmt.Sprint(err), "hunter2") {
			t.Errorf("a password is in %q", err)
		}
	}
}

func TestNetrcEntry(t *testing.T) {
	for text, want := range map[string]string{
		"machine a.example login me password pw":                                         "me:pw",
		"# one\n# two\nmachine A.example\n\tlogin default # why\n\tpassword machine\n":   "default:machine",
		`machine a.example login me password "a \"b\" #c"`:                               `me:a "b" #c`,
		"machine a.example login me password p#w\ndefault login any password other":      "me:p#w",
		"macdef x\nmachine a.example login no\n\nmachine a.example login me password pw": "me:pw",
		"machine b.example login me password pw\ndefault login any password other":       ":",
		"machine": ":",
	} {
		if entry := netrcEntry(text, "a.example"); entry["login"]+":"+entry["password"] != want {
			t.Errorf("%q: got %v, want %s", text, entry, want)
		}
	}
}

func onNPM(name string) ecosystem.Package {
	return ecosystem.Package{Ecosystem: ecosystem.NPM, Name: name}
}

func onPyPI(name string) ecosystem.Package {
	return ecosystem.Package{Ecosystem: ecosystem.PyPI, Name: name}
}
