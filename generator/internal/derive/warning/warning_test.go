package warning

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/annals-archive/annals/generator/internal/ingest/archive"
	"github.com/annals-archive/annals/generator/internal/ingest/filediff"
	"github.com/annals-archive/annals/generator/internal/ingest/inspect"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
	"github.com/annals-archive/annals/generator/internal/model/record"
)

type files = map[string]string

func with(base, changes files) files {
	all := maps.Clone(base)
	maps.Copy(all, changes)
	return all
}

// npm returns a package whose package.json has the given fields. A path that ends in * is an executable file.
func npm(version, fields string, others files) *archive.Tree {
	manifest := files{"package.json": `{"name": "@acme/sdk", "version": "` + version + `"` + fields + "}", "a.js": "a", "b.js": "b"}
	tree := archive.NewTree(ecosystem.NPM, with(manifest, others))
	tree.Version = version
	for i, file := range tree.Files {
		tree.Files[i].Path, tree.Files[i].Executable = strings.CutSuffix(file.Path, "*")
	}
	return tree
}

func wheelFiles(version, headers string, others files) files {
	all := with(files{"acme/a.py": "a", "acme.dist-info/METADATA": "Name: acme\n" + headers + "\nLicense: in the text\n"}, others)
	versioned := strings.NewReplacer(".dist-info", "-"+version+".dist-info", ".data", "-"+version+".data")
	rows := versioned.Replace("acme.dist-info/RECORD,,\r\n")
	for path, data := range all {
		sum := sha256.Sum256([]byte(data))
		rows += fmt.Sprintf("%q,sha256=%s,%d\r\n", versioned.Replace(path), base64.RawURLEncoding.EncodeToString(sum[:]), len(data))
	}
	return with(all, files{"acme.dist-info/RECORD": rows})
}

func python(version string, all files) *archive.Tree {
	tree := archive.NewTree(ecosystem.PyPI, all)
	tree.Version = version
	return tree
}

func wheel(version, headers string, others files) *archive.Tree {
	return python(version, wheelFiles(version, headers, others))
}

func release(tree *archive.Tree) *record.Release {
	r := &record.Release{Ecosystem: tree.Kind, Version: tree.Version, Facts: inspect.Facts(tree)}
	for _, file := range tree.Files {
		r.Manifest = append(r.Manifest, record.ManifestEntry{Path: file.Path, Hash: file.Hash, Executable: file.Executable})
	}
	return r
}

func input(before, after *archive.Tree) Input {
	return Input{Base: release(before), Release: release(after), LineFindings: inspect.Lines(before, after, filediff.Compare(before, after))}
}

// expect takes each warning as its rule, its file if it has one, and after a colon a phrase of its message.
func expect(t *testing.T, name string, in Input, wants ...string) {
	t.Helper()
	got := Check(in)
	if !slices.EqualFunc(got, wants, func(w record.Warning, want string) bool {
		head, phrase, _ := strings.Cut(want, ": ")
		return head == strings.TrimSpace(w.Rule+" "+w.File) && strings.Contains(w.Message, phrase)
	}) {
		t.Errorf("%s:\ngot  %+v\nwant %q", name, got, wants)
	}
}

func TestBreakingInMinor(t *testing.T) {
	for pair, want := range map[string]bool{
		"3.61.1 3.61.2": true, "3.1.0a1 3.1.0a2": false, "3.0.1-alpha.1 3.0.1": true, "3.0.0 3.1.0-alpha.1": false,
		"0.1.0 0.1.1": false, "3.9.0 4.0.0": false, "3.9.0 4.0.0a1": false, "4.0.0a1 4.0.0a2": false, "4.0.0-rc.1 4.0.0": false,
		"3.2.0 3.1.0": false, "3.1.0 ": false,
	} {
		from, to, _ := strings.Cut(pair, " ")
		in := Input{Base: &record.Release{Version: from}, Release: &record.Release{Version: to}}
		in.Changes = []record.Change{{Severity: record.Notice}}
		expect(t, pair, in)
		in.Changes = append(in.Changes, record.Change{Severity: record.Breaking}, record.Change{Severity: record.Breaking})
		if want {
			expect(t, pair, in, "breaking-in-minor: 2 breaking changes")
		} else {
			expect(t, pair, in)
		}
	}
}

func TestEveryRuleInOrder(t *testing.T) {
	in := input(wheel("1.0.0", "License: MIT\n", nil), python("1.1.0", with(
		wheelFiles("1.1.0", "License: BUSL-1.1\nRequires-Dist: evil\n", files{"x.pth": "import x", "acme.data/scripts/ls": "x"}),
		files{"acme/a.py": "a\nb = '\u202e'"})))
	in.Changes, in.OutOfOrder = []record.Change{{Severity: record.Breaking}}, true
	in.Base.Date, in.Release.Date = time.Date(2024, 7, 25, 0, 0, 0, 0, time.UTC), time.Date(2024, 7, 13, 0, 0, 0, 0, time.UTC)
	in.Status = record.Status{Yanked: true, YankReason: "bad\n\x1b[2J", Withdrawn: in.Base.Date, NewDigest: "sha256:ab"}
	in.Release.API = &api.Package{Gaps: []api.Gap{{File: "b.py", Reason: "cut short"}}}
	in.Base.API = &api.Package{Gaps: []api.Gap{{File: "a.py"}, {File: "b.py"}}}
	expect(t, "everything", in,
		"breaking-in-minor: a breaking change", "out-of-order: older than 1.0.0 (2024-07-13 against 2024-07-25). It may lack fixes and features that 1.0.0 has",
		`yanked: “bad \x1b[2J”`, "withdrawn: 2024-07-25", "digest-changed: sha256:ab", "install-script x.pth: is new",
		"new-dependency acme.dist-info/METADATA: evil", "new-executable acme.dist-info/METADATA: ls",
		"hidden-characters acme/a.py: Line 2 of acme/a.py has the invisible character U+202E", "record-mismatch acme/a.py: does not have the hash",
		"license-changed acme.dist-info/METADATA: from MIT to BUSL-1.1", "unread-file b.py: of 1.1.0", "unread-file a.py: of 1.0.0")

	in.Base, in.LineFindings = nil, nil
	expect(t, "a baseline", in, "yanked", "withdrawn", "digest-changed", "record-mismatch acme/a.py", "unread-file b.py")
}

func TestInstallScripts(t *testing.T) {
	code := files{"scripts/get.js": "require('./util'); require('../package.json')\n", "scripts/util.js": "one\n", "provider.js": "one"}
	installs := func(version string, changes files) *archive.Tree {
		return npm(version, `, "scripts": {"install": "npm run get", "get": "node scripts/get provider v`+version+`"}`, with(code, changes))
	}
	sdist := func(version, body string) *archive.Tree {
		return python(version, files{"PKG-INFO": "Name: acme\n", "setup.py": body + "\nrequires=['pulumi>=3.0.0,<4.0.0']"})
	}
	base, bare := installs("1.0.0", nil), npm("1.0.0", `, "scripts": {"build": "tsc", "prepare": "x"}`, nil)
	expect(t, "only the version", input(base, installs("1.1.0-alpha.17+6f2e", nil)))
	expect(t, "an unusual version", input(base, installs("1.1.0-next.3", nil)))
	expect(t, "line endings, other files", input(base, installs("1.1.0", files{"scripts/util.js": "one\r\n", "provider.js": "two"})))
	expect(t, "dropped", input(base, bare))
	expect(t, "new", input(bare, base), "install-script scripts/get.js: is new: npm run get")
	expect(t, "what it imports", input(base, installs("1.1.0", files{"scripts/util.js": "two\n"})), "install-script scripts/get.js: has changed")
	expect(t, "implied", input(bare, npm("1.1.0", "", files{"binding.gyp": "{}"})), "install-script binding.gyp: node-gyp rebuild")
	expect(t, "both spellings", input(sdist("3.0.0", "V='3.0.0'; P='3.0.0'"), sdist("3.1.0a17", "V='3.1.0a17'; P='3.1.0-alpha.17+6f2e'")))
	expect(t, "another number", input(sdist("3.0.0", "get('13.0.0')"), sdist("3.1.0", "get('13.1.0')")), "install-script setup.py: has changed")
	expect(t, "data, not a path file", input(wheel("1.0", "", nil), wheel("1.1", "", files{"acme/model.pth": "x", "setup.py": "x"})))
}

func TestDependencies(t *testing.T) {
	base := npm("1.0.0", `, "dependencies": {"a": "^1", "b": "npm:c@^1"}`, nil)
	expect(t, "moved, raised or not installed", input(base, npm("1.1.0", `, "dependencies": {"b": "npm:c@^2"}, "devDependencies": {"d": "1"},
		"peerDependencies": {"a": "^2", "e": "1"}, "peerDependenciesMeta": {"e": {"optional": true}}`, nil)))
	expect(t, "from elsewhere", input(base, npm("1.1.0", `, "dependencies": {"a": "git+https://me:pw@a.test/a.git#f00"}`, nil)),
		"new-dependency package.json: a from git+https://a.test/a.git. ")
	expect(t, "wrong types", input(base, npm("1.1.0", `, "dependencies": [], "scripts": 1, "bin": null, "license": 2`, nil)))
	expect(t, "respelt or an extra", input(wheel("1.0", "Requires-Dist: A_b (>=1)\n", nil),
		wheel("1.1", "Requires-Dist: a-b>=2\nRequires-Dist: c; extra == 'dev'\n", nil)))
	sdk := wheel("1.0", "Requires-Dist: pulumi\n", nil)
	expect(t, "a newer generator", input(sdk, wheel("1.1", "Requires-Dist: pulumi\nRequires-Dist: typing_extensions\n", nil)))
	expect(t, "its name from a URL", input(sdk, wheel("1.1", "Requires-Dist: packaging @ git+https://me:pw@a.test/p.git@v1\n", nil)),
		"new-dependency acme.dist-info/METADATA: packaging from git+https://a.test/p.git. ")
	expect(t, "an older sdist", input(python("1.0", files{"PKG-INFO": "", "acme.egg-info/requires.txt": "a>=1\n[dev]\nb\n"}),
		wheel("1.1", "Requires-Dist: a\nRequires-Dist: b\n", nil)), "new-dependency acme.dist-info/METADATA: dependency, b.")
}

func TestExecutables(t *testing.T) {
	elf := "\x7fELF" + strings.Repeat("\x00", 64)
	windows := "MZ" + strings.Repeat("\x00", 0x3a) + "\x40\x00\x00\x00PE\x00\x00"
	base := npm("1.0.0", "", files{"run.sh*": "#!/bin/sh", "lib-1.0.0.so": elf, "tool.js": "#!/bin/node"})
	expect(t, "moved or renamed", input(base, npm("1.1.0", "", files{"bin/run.sh*": "#!/bin/sh", "lib-1.1.0.so*": elf + "x"})))
	expect(t, "each kind", input(base, npm("1.1.0", `, "bin": "tool.js"`, files{"tool.js*": "#!/bin/node", "x.txt": windows})),
		"new-executable package.json: sdk", "new-executable x.txt: native", "new-executable tool.js: newly executable")

	flipped := npm("1.1.0", "", files{"tool.js": "#!/bin/node", "new.js": "", "new.sh": "#!/bin/bash"})
	for i := range flipped.Files {
		flipped.Files[i].Executable = true
	}
	expect(t, "every mode flipped", input(base, flipped), "new-executable new.sh")

	many := files{}
	for i := range 30 {
		many[fmt.Sprint(i)] = elf + fmt.Sprint(i)
	}
	if got := Check(input(base, npm("1.1.0", "", many))); len(got) != 11 || !strings.HasPrefix(got[10].Message, "20 more") {
		t.Errorf("a flood: got %+v", got)
	}
	expect(t, "entry points", input(wheel("1.0", "", nil), wheel("1.1", "", files{
		"acme.dist-info/entry_points.txt": "[console_scripts]\nacme = acme:main\n[plugins]\nother = acme:other\n",
	})), "new-executable acme.dist-info/METADATA: others: acme.")
}

func TestHiddenCharacters(t *testing.T) {
	old := "// \u2066 was here\n"
	base := npm("1.0.0", "", files{"a.js": old})
	changed := func(changes files) Input { return input(base, npm("1.1.0", "", with(files{"a.js": old}, changes))) }
	expect(t, "harmless", changed(files{"a.js": old + "“\u200e”\n", "a.js.map": "\u202e", "a.png": "\x00\xff\u202e"}))
	expect(t, "past the clip", changed(files{"a.js": old + strings.Repeat("x", 9000) + "\u2067\n"}), "hidden-characters a.js: Line 2")
	expect(t, "beside a NUL", changed(files{"a.js": old + "/*\x00*/\n\u202a"}), "hidden-characters a.js: Line 3")
}

func TestRecord(t *testing.T) {
	good := wheelFiles("1.0", "", files{"acme/b,c.py": "b", "acme.data/data/x": "x"})
	without := func(path string) files {
		all := maps.Clone(good)
		delete(all, path)
		return all
	}
	alone := func(all files) Input { return Input{Release: release(python("1.0", all))} }
	expect(t, "intact", alone(with(good, files{"acme.dist-info/RECORD.jws": "signature"})))
	expect(t, "extra", alone(with(good, files{"acme/d.py": ""})), "record-mismatch acme/d.py: no hash")
	expect(t, "missing", alone(without("acme/a.py")), "record-mismatch acme.dist-info/RECORD: acme/a.py is in")
	expect(t, "no list", alone(without("acme.dist-info/RECORD")), "record-mismatch acme.dist-info/METADATA: missing")
}

func TestLicenses(t *testing.T) {
	apache := wheel("1.0", "License: Apache-2.0\n", nil)
	for _, header := range []string{
		"License-Expression: Apache-2.0", "License: Apache License, Version 2", "License: UNKNOWN",
		"Classifier: License :: OSI Approved :: Apache Software License",
	} {
		expect(t, header, input(apache, wheel("1.1", header+"\n", nil)))
	}
	licensed := func(fields, text string) *archive.Tree { return npm("1.0.0", fields, files{"LICENSE": text}) }
	base := licensed(`, "license": {"type": "GPL-2.0"}`, "MIT License, 2024")
	expect(t, "a new year", input(base, licensed(`, "license": "GPL-2.0"`, "MIT License, 2025")))
	expect(t, "a new number", input(base, licensed(`, "license": "GPL-3.0"`, "")), "license-changed package.json")
	expect(t, "the text alone", input(base, licensed(`, "license": "GPL-2.0"`, "Business Source\nLicense, later Apache License")),
		"license-changed LICENSE: now that of the Business Source License")
}

func TestUndecodableByteHidesNoInstallScript(t *testing.T) {
	after := npm("1.0.1", `, "author": "`+"\x81"+`", "scripts": {"postinstall": "echo hello"}`, nil)
	expect(t, "postinstall", input(npm("1.0.0", "", nil), after), "install-script package.json: is new")
}

func TestFormat1Facts(t *testing.T) {
	long := strings.Repeat("x", 400)
	in := input(npm("1.0.0", "", nil), npm("1.1.0", `, "license": "`+long+`", "dependencies": {"`+long+`": "1"}`, nil))
	if facts := in.Release.Facts; facts.License != long || facts.Dependencies[0] != long {
		t.Errorf("facts are clipped: %+v", facts)
	}
	in.Base.Facts.License, in.Base.Facts.Dependencies = long[:300]+"…", []string{long[:300] + "…"}
	expect(t, "clipped in the base alone", in)

	in.LineFindings = []record.Finding{{Rule: record.RuleHiddenCharacters, File: "a.js", Message: "As it was worded."}}
	expect(t, "a stored sentence", in, "hidden-characters a.js: As it was worded.")
}
