package archive

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
	"unsafe"

	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
)

func TestOpenFindsIdentityAndPaths(t *testing.T) {
	npm, python := Identity{Kind: ecosystem.NPM, Name: "@acme/acme", Version: "1.2.0"}, Identity{Kind: ecosystem.PyPI, Name: "pulumi_acme", Version: "1.2.0a7"}
	schema := Identity{Kind: ecosystem.Schema, Name: "acme", Version: "1.2.0"}
	tgz := func(pairs ...string) string { return save(t, "blob", packTgz(t, members(pairs...))) }
	zip := func(pairs ...string) string { return save(t, "blob", packZip(t, members(pairs...))) }
	folder := func(pairs ...string) string { return saveFolder(t, "sdk", members(pairs...)) }
	utf16 := []byte{0xff, 0xfe}
	for _, b := range []byte(acmeSchema) {
		utf16 = append(utf16, b, 0)
	}
	tests := []struct {
		name, path string
		want       Identity
		paths      string
	}{
		{"npm", tgz("package/", "", "package/b/c.js", "", "package/package.json", acmeJSON), npm, "b/c.js package.json"},
		{"plain tar", save(t, "blob", packTar(t, members("package/package.json", acmeJSON))), npm, "package.json"},
		{"any leading folder", tgz("./acme/package.json", "\ufeff"+acmeJSON, "./acme//a.js", ""), npm, "a.js package.json"},
		{"several leading folders", tgz("package/package.json", acmeJSON, "other/a.js", "", "b.js", ""), npm, "a.js b.js package.json"},
		{"no leading folder", tgz("package.json", acmeJSON, "lib/package.json", "{}"), npm, "lib/package.json package.json"},
		{"bundled packages", tgz("package/node_modules/x/package.json", "{}", "package/package.json", acmeJSON), npm, "node_modules/x/package.json package.json"},
		{"npm with Python inside", tgz("package/PKG-INFO", acmeMetadata, "package/package.json", acmeJSON), npm, "PKG-INFO package.json"},
		{
			"wheel", zip("acme/a.py", "", "acme-1.2.0a7.data/scripts/x", "", "acme-1.2.0a7.dist-info/METADATA", acmeMetadata),
			python, "acme.data/scripts/x acme.dist-info/METADATA acme/a.py",
		},
		{"wheel of metadata alone", zip("acme-1.2.0a7.dist-info/METADATA", acmeMetadata), python, "acme.dist-info/METADATA"},
		{
			"folders that would collide", zip("acme-1.dist-info/METADATA", acmeMetadata, "acme-2.dist-info/RECORD", ""),
			python, "acme-1.dist-info/METADATA acme-2.dist-info/RECORD",
		},
		{
			"sdist", tgz("acme-1.2/package.json", acmeJSON, "acme-1.2/PKG-INFO", acmeMetadata, "acme-1.2/acme-1.2-py3.9.egg-info/x", ""),
			python, "PKG-INFO acme.egg-info/x package.json",
		},
		{"zipped sdist", zip("acme-1.2/", "", "acme-1.2/PKG-INFO", acmeMetadata), python, "PKG-INFO"},
		{"zipped by Finder", zip("sdk/package/package.json", acmeJSON, "__MACOSX/._sdk", ""), npm, "__MACOSX/._sdk package.json"},
		{
			"folder", folder("package.json", acmeJSON, ".git/HEAD", "", "node_modules/x/a.js", "", "a/__pycache__/a.pyc", "", ".npmrc", ""),
			npm, ".npmrc package.json",
		},
		{"folder with package/", folder("package/package.json", acmeJSON, "package/a.js", ""), npm, "a.js package.json"},
		{"folder with its tarball", folder("package/package.json", acmeJSON, "a.tgz", ""), npm, "a.tgz package.json"},
		{"unpacked wheel", folder("acme-1.2.0a7.dist-info/METADATA", acmeMetadata), python, "acme.dist-info/METADATA"},
		{"folder of one folder", saveFolder(t, "acme-v2.0.1", members("src/a.c", "")), Identity{Kind: ecosystem.Other, Name: "acme", Version: "2.0.1"}, "src/a.c"},
		{
			"unstamped SDK", saveFolder(t, "1.2.0", members("package.json", `{"name": "@acme/acme", "version": "${VERSION}"}`)),
			npm, "package.json",
		},
		{"schema", save(t, "blob", []byte(acmeSchema)), schema, SchemaPath},
		{"gzipped schema", save(t, "blob", gzipped(t, []byte(acmeSchema))), schema, SchemaPath},
		{"UTF-16 schema", save(t, "blob", utf16), schema, SchemaPath},
		{"schema without a version", save(t, "x-v1.2.0.json", []byte(`{"name": "acme", "provider": {}}`)), schema, SchemaPath},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			tree := open(t, test.path, nil)
			if got := (Identity{tree.Kind, tree.Name, tree.Version, tree.Built}); got != test.want || paths(tree) != test.paths {
				t.Errorf("Open: %v with %q, want %v with %q", got, paths(tree), test.want, test.paths)
			}
			if got, err := Identify(test.path); got != test.want {
				t.Errorf("Identify: %v, %v; want %v", got, err, test.want)
			}
		})
	}
}

func TestSplitFileName(t *testing.T) {
	for fileName, want := range map[string][2]string{
		"pulumi-gcp-7.9.0.tgz":                       {"pulumi-gcp", "7.9.0"},
		"acme-v1.2.0-alpha.1.2+abc.json.gz":          {"acme", "1.2.0-alpha.1.2+abc"},
		"auth0-2-go-1.0.json":                        {"auth0-2-go", "1.0"},
		"pulumi_acme-3.84.0a17-1-py3-none-any.whl":   {"pulumi_acme", "3.84.0a17"},
		"v1.2.3-rc-1.1":                              {"", "1.2.3-rc-1.1"},
		"schema.json":                                {},
		"0123456789abcdef0123456789abcdef0123456789": {},
	} {
		if name, version := SplitFileName(fileName); [2]string{name, version} != want {
			t.Errorf("%s: got %q and %q, want %q", fileName, name, version, want)
		}
	}
}

func TestFilesKeepTheirBytesAndMode(t *testing.T) {
	const script = "#!/bin/sh\r\n\xff"
	want := []File{
		{Path: "a", Data: script, Hash: sha256.Sum256([]byte(script)), Executable: true},
		{Path: "b", Hash: sha256.Sum256(nil)},
	}
	for name, pack := range packers {
		tree := open(t, save(t, "blob", pack(t, []member{{name: "p/b", mode: 0o644}, {name: "p/a", data: script, mode: 0o755}})), nil)
		if !slices.Equal(tree.Files, want) {
			t.Errorf("%s: got %v, want %v", name, tree.Files, want)
		}
	}
}

func TestLikeSharesDataAndChangesNothing(t *testing.T) {
	large := strings.Repeat("large\n", 200_000)
	before := members("p/same", "same text", "p/old-name", "moved text", "p/edited", "version 1", "p/large", large, "p/grown", large+"1")
	after := members("p/same", "same text", "p/new-name", "moved text", "p/edited", "version 2", "p/large", large, "p/grown", large+"2")
	pairs := map[string][2]string{"folder": {saveFolder(t, "a", before) + "/p", saveFolder(t, "b", after) + "/p"}}
	for name, pack := range packers {
		pairs[name] = [2]string{save(t, "a", pack(t, before)), save(t, "b", pack(t, after))}
	}
	for name, pair := range pairs {
		like := open(t, pair[0], nil)
		tree := open(t, pair[1], like)
		if alone := open(t, pair[1], nil); !slices.Equal(tree.Files, alone.Files) {
			t.Errorf("%s: got %v with Like, %v without", name, tree.Files, alone.Files)
		}
		if grown := tree.File("grown"); grown.Data != large+"2" || grown.Hash != sha256.Sum256([]byte(grown.Data)) {
			t.Errorf("%s: a large file has other bytes, or another hash", name)
		}
		for now, was := range map[string]string{"same": "same", "large": "large", "new-name": "old-name"} {
			if unsafe.StringData(tree.File(now).Data) != unsafe.StringData(like.File(was).Data) {
				t.Errorf("%s: %s is a copy", name, now)
			}
		}
	}
}

func TestLikeIsNotFooledByEqualChecksums(t *testing.T) {
	// These two words have the same length and CRC-32.
	like := open(t, save(t, "a", packZip(t, members("a", "plumless"))), nil)
	if got := open(t, save(t, "b", packZip(t, members("a", "buckeroo"))), like).File("a").Data; got != "buckeroo" {
		t.Errorf("got %q", got)
	}
}

func TestBuildTime(t *testing.T) {
	built := time.Date(2024, 7, 25, 17, 24, 30, 0, time.UTC)
	for modified, want := range map[time.Time]time.Time{
		built:                                built,
		built.In(time.FixedZone("", 2*3600)): built,
		time.Date(1980, 1, 1, 0, 0, 2, 0, time.UTC): {},
		time.Date(2016, 1, 1, 0, 0, 0, 0, time.UTC): {},
		time.Date(2020, 2, 2, 0, 0, 0, 0, time.UTC): {},
		{}: {},
	} {
		path := save(t, "blob", packZip(t, []member{
			{name: "acme/a.py", modified: built.Add(time.Hour)},
			{name: "acme-1.dist-info/METADATA", data: acmeMetadata, modified: modified},
		}))
		if identity, err := Identify(path); identity.Built != want || open(t, path, nil).Built != want {
			t.Errorf("%v: got %v, %v; want %v", modified, identity.Built, err, want)
		}
	}
}

func TestLinks(t *testing.T) {
	link := member{name: "p/link", data: "../elsewhere", mode: fs.ModeSymlink | 0o777}
	if tree := open(t, save(t, "npm", packTgz(t, append(members("p/package.json", acmeJSON), link))), nil); tree.File("link") != nil {
		t.Error("an npm package has a link, which npm would not install")
	}
	for name, pack := range packers {
		file := open(t, save(t, "sdist", pack(t, append(members("p/PKG-INFO", acmeMetadata), link))), nil).File("link")
		if file == nil || file.Data != link.data || file.Executable {
			t.Errorf("%s: got %v, want a file that holds the target", name, file)
		}
	}
	root := saveFolder(t, "sdk", members("a", ""))
	if err := os.Symlink(save(t, "outside", nil), filepath.Join(root, "link")); err != nil {
		t.Skipf("this account cannot make links: %v", err)
	}
	if got := paths(open(t, root, nil)); got != "a" {
		t.Errorf("folder: got %q", got)
	}
}

func TestIdentifyStopsAtTheMetadata(t *testing.T) {
	whole := packTar(t, members("package/package.json", acmeJSON, "package/z", string(make([]byte, 5000))))
	if identity, err := Identify(save(t, "blob", whole[:2000])); identity.Version != "1.2.0" {
		t.Errorf("got %v, %v", identity, err)
	}
}

func TestIdentifyTakesTheProviderThatAFileIsNamedFor(t *testing.T) {
	long := `{"provider": {"block": {"description": "` + strings.Repeat(".", 1000) + `"}}}`
	for _, providers := range []string{`"a/acme": ` + long, `"a/other": ` + long + `, "a/acme": {}`} {
		path := save(t, "acme-1.2.0.json", []byte(`{"format_version": "1.0", "provider_schemas": {`+providers+`}}`))
		if got, err := Identify(path); err != nil || got != open(t, path, nil).Identity() || got.Name != "a/acme" {
			t.Errorf("got %+v, %v", got, err)
		}
	}
	_, err := Identify(save(t, "acme-1.2.0.json", []byte(`{"format_version": "1.0", "provider_schemas": {"a/acme": `+long[:500])))
	wantError(t, err, "truncated")
}

func TestOpenStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	list := members("a", "")
	for _, path := range []string{save(t, "a", packTgz(t, list)), save(t, "a", packZip(t, list)), saveFolder(t, "a", list)} {
		if _, err := Open(ctx, path, Options{}); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
	}
}

func TestDigest(t *testing.T) {
	sum := func(text string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(text))) }
	for path, want := range map[string]string{
		save(t, "a", []byte("bytes")):                                         sum("bytes"),
		saveFolder(t, "a", members("a/b", "1", "a.b", "2", ".git/HEAD", "3")): sum(sum("2") + "  a.b\x00" + sum("1") + "  a/b\x00"),
	} {
		if got, err := Digest(path); got != "sha256:"+want {
			t.Errorf("%s: got %s, %v; want %s", path, got, err, want)
		}
	}
}

func TestALikeSchemaChangesNothing(t *testing.T) {
	schema := func(provider, resources string) string {
		text := `{"format_version": "1.0", "provider_schemas": {"a/` + provider + `": {"provider": {}, "functions": null, "resource_schemas": {` + resources + `}}}}`
		return save(t, "schema.json", []byte(text))
	}
	like := open(t, schema("acme", `"a": {"version": 1}, "b": {"version": 2}, "n": 1`), nil)
	for _, path := range []string{
		schema("acme", `"a": {"version": 1}, "b": {"version": 2}, "n": 12`),
		schema("acme", `"b": {"version": 1}, "A": {"version": 1}, "a": {"version": 10}`),
		schema("other", `"a" : {"version": 1} `),
	} {
		if got, want := open(t, path, like).Files, open(t, path, nil).Files; !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
	for _, damaged := range []string{`"a": {"version": 1},`, `"a": {"version": 1} "b": {}`, `null: {}`, `"a": {"version": 1}}}}} {`} {
		_, err := Open(t.Context(), schema("acme", damaged), Options{Like: like})
		wantError(t, err, "not valid JSON: line 1")
	}
}
