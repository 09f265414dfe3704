package source

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/annals-archive/annals/generator/internal/ingest/archive"
	"github.com/annals-archive/annals/generator/internal/store/cache"
)

func tarOf(t *testing.T, name, text string) string {
	t.Helper()
	var out bytes.Buffer
	w := tar.NewWriter(&out)
	must(t, w.WriteHeader(&tar.Header{Name: name, Size: int64(len(text))}))
	_, err := io.WriteString(w, text)
	must(t, errors.Join(err, w.Close()))
	return out.String()
}

func packageJSON(name, version string) string {
	return fmt.Sprintf(`{"name": %q, "version": %q}`, name, version)
}

func npmTar(t *testing.T, name, version string) string {
	t.Helper()
	return tarOf(t, "package/package.json", packageJSON(name, version))
}

func wheelOf(t *testing.T, version string) string {
	t.Helper()
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	body, err := w.CreateHeader(&zip.FileHeader{Name: "pulumi_acme-" + version + ".dist-info/METADATA", Modified: time.Date(2024, 3, 4, 5, 6, 8, 0, time.UTC)})
	must(t, err)
	_, err = io.WriteString(body, "Name: pulumi_acme\nVersion: "+version)
	must(t, errors.Join(err, w.Close()))
	return out.String()
}

func writeFiles(t testing.TB, dir string, files map[string]string) string {
	t.Helper()
	for name, text := range files {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755))
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644))
	}
	return dir
}

func TestFolderListsEveryForm(t *testing.T) {
	dir := writeFiles(t, t.TempDir(), map[string]string{
		"misnamed-9.9.9.tgz":                 npmTar(t, "@acme/pulumi-acme", "v1.0.0"),
		"the same again.tgz":                 npmTar(t, "@acme/pulumi-acme", "v1.0.0"),
		"pulumi_acme-1.1.0-py3-none-any.whl": wheelOf(t, "1.1.0"),
		"pulumi_acme-1.1.0.tar.gz":           tarOf(t, "a/PKG-INFO", "Name: pulumi_acme\nVersion: 1.1.0"),
		"pulumi_acme-1.2.0.tar.gz":           tarOf(t, "a/PKG-INFO", "Name: pulumi_acme\nVersion: 1.2.0"),
		"unpacked/package/package.json":      packageJSON("@pulumi/acme", "1.10.0"),
		"acme-v2.0.0.json":                   `{"name": "acme", "resources": {}}`,
		"acme-2.1.0.yaml":                    "name: acme\nresources: {}\n",
		"next.yml":                           "name: acme\nversion: 2.2.0\nresources: {}\n",
		"providers.yaml":                     "providers: []\n",
		"README.md":                          "", "index.json": "[]", "notes/a.txt": "", ".partial.tgz": "", "empty/.git/HEAD": "",
	})
	source := newSource(t, Spec{Dir: dir})
	listing := list(t, source)
	wantReleases(t, listing, "1.0.0", "1.1.0 2024-03-04T05:06:08Z", "1.2.0", "1.10.0", "2.0.0", "2.1.0", "2.2.0")
	must(t, errors.Join(listing.Problems...))
	for _, r := range listing.Releases {
		path, err := source.Fetch(t.Context(), r, "")
		must(t, err)
		if digest, err := archive.Digest(path); filepath.Dir(path) != dir || digest != r.Integrity {
			t.Errorf("%s is at %s with %s (%v), but was listed with %s", r.Version, path, digest, err, r.Integrity)
		}
	}
}

func TestFolderProblemsLeaveTheRest(t *testing.T) {
	for want, files := range map[string]map[string]string{
		"truncated":             {"acme-2.0.0.tgz": npmTar(t, "acme", "2.0.0")[:520]},
		"not a Pulumi schema":   {"acme-2.0.0.json": "{}"},
		"name it NAME-VERSION":  {"schema.json": `{"name": "acme", "resources": {}}`},
		`found "next"`:          {"a/package.json": packageJSON("acme", "next")},
		"holds no files":        {"acme-2.0.0/.git/HEAD": ""},
		"are both version":      {"a.tgz": npmTar(t, "acme", "2.0.0"), "b.tgz": npmTar(t, "acme", "v2.0.0")},
		`is a release of "tls"`: {"tls.tgz": npmTar(t, "tls", "2.0.0")},
	} {
		files["1.tgz"], files["2.tgz"] = npmTar(t, "acme", "1.0.0"), npmTar(t, "acme", "1.1.0")
		listing := list(t, newSource(t, Spec{Dir: writeFiles(t, t.TempDir(), files)}))
		wantReleases(t, listing, "1.0.0", "1.1.0")
		wantError(t, errors.Join(listing.Problems...), want)
	}
}

func TestFolderThatCannotBeListed(t *testing.T) {
	mixed := writeFiles(t, t.TempDir(), map[string]string{"a.tgz": npmTar(t, "a", "1.0.0"), "b.tgz": npmTar(t, "b", "2.0.0")})
	for dir, want := range map[string]string{mixed: "several packages", filepath.Join(mixed, "absent"): "check `dir:`"} {
		_, err := newSource(t, Spec{Dir: dir}).List(t.Context())
		wantError(t, err, want)
	}
}

func TestFolderMemos(t *testing.T) {
	for name, content := range map[string]func(version string) string{
		"a.tgz":          func(version string) string { return npmTar(t, "acme", version) },
		"a/package.json": func(version string) string { return packageJSON("acme", version) },
	} {
		dir := writeFiles(t, t.TempDir(), map[string]string{name: content("1.0.0")})
		info, err := os.Stat(filepath.Join(dir, name))
		must(t, err)
		now := info.ModTime()
		source := &folder{path: dir, cache: cache.Folder(t.TempDir()), now: func() time.Time { return now }}

		// A file this fresh could be rewritten without its times changing.
		wantReleases(t, list(t, source), "1.0.0")
		if files := cacheFiles(t, string(source.cache)); len(files) > 0 {
			t.Errorf("%s was memoised at once", name)
		}

		// A planted memo shows that the file is not read again.
		now = now.Add(time.Hour)
		wantReleases(t, list(t, source), "1.0.0")
		var memos map[string]memo
		source.cache.Recall(dir, &memos)
		for key, m := range memos {
			m.Version = "7.0.0"
			memos[key] = m
		}
		source.cache.Keep(dir, memos)
		wantReleases(t, list(t, source), "7.0.0")

		writeFiles(t, dir, map[string]string{name: content("1.0.1")})
		must(t, os.Chtimes(filepath.Join(dir, name), now, info.ModTime().Add(time.Minute)))
		wantReleases(t, list(t, source), "1.0.1")
		damageCache(t, string(source.cache), "1.0.1", "6.6.6")
		wantReleases(t, list(t, source), "1.0.1")
	}
}
