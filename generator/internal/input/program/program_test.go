package program

import (
	"os"
	"path"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/annals-archive/annals/generator/internal/model/usage"
)

func oneFile(name, text string) *txtar.Archive {
	return &txtar.Archive{Files: []txtar.File{{Name: name, Data: []byte(text)}}}
}

func TestUnreadFilesAreListedWithoutTheirContent(t *testing.T) {
	for name, test := range map[string]struct{ text, reason string }{
		"cut.ts":      {"\nf(hunter2", "line 2: this bracket is never closed"},
		"odd.ts":      {"\nconst hunter2 hunter2", "line 2: the syntax here is not understood"},
		"two.py":      {"print 'hunter2'", "line 1: the syntax here is not understood"},
		"hole.py":     {"f'{hunter2", "line 1: this bracket is never closed"},
		"open.tsx":    {"x = <hunter2>", "line 1: this element is never closed"},
		"latin.py":    {"hunter2 = '\xe9'", "line 1 is not valid UTF-8"},
		"brackets.js": {strings.Repeat("[", 5000) + strings.Repeat("]", 5000), "line 1: the code is nested more than the limit"},
		"chain.py":    {"hunter2" + strings.Repeat(".a()", 5000), "line 1: the code is nested more than the limit"},
		"large.js":    {strings.Repeat(" ", 4<<20+1), "it is larger than the limit of 4 MiB"},
	} {
		sources := scan(t, oneFile(name, test.text+map[bool]string{true: "\nimport pulumi", false: "\nimport '@pulumi/pulumi'"}[path.Ext(name) == ".py"]))
		if len(sources.Gaps) != 1 {
			t.Errorf("%s was read", name)
		} else if got := sources.Gaps[0]; got.File != name || !strings.HasPrefix(got.Reason, test.reason) || strings.Contains(got.Reason, "hunter2") {
			t.Errorf("%s: got %v, want %q", name, got, test.reason)
		}
	}
}

func TestALinkToNothingIsListed(t *testing.T) {
	dir := t.TempDir()
	if err := os.Symlink("nowhere.ts", filepath.Join(dir, "link.ts")); err != nil {
		t.Fatal(err)
	}
	if gaps := scanFolder(t, dir).Gaps; len(gaps) != 1 || strings.Contains(gaps[0].Reason, dir) {
		t.Errorf("got %v", gaps)
	}
}

func TestImports(t *testing.T) {
	for name, test := range map[string]struct{ text, want string }{
		"a.ts": {`import "plain"; export * from "@scope/name/inner"; require("./own"); import("lazy/x"); "import 'no'"`, "@scope/name lazy plain"},
		"a.py": {"import a.b, c\nfrom . import own\ndef f():\n  from d.e import g", "a c d"},
	} {
		if got := strings.Join(scan(t, oneFile(name, test.text)).Files[0].Imports, " "); got != test.want {
			t.Errorf("%s imports %s, want %s", name, got, test.want)
		}
	}
}

func TestIgnoredLines(t *testing.T) {
	for name, test := range map[string]struct {
		text string
		want []int
	}{
		"a.ts": {"a() // annals:ignore as agreed\nb('annals:ignore')\n/* so\n annals:ignore */ c()", []int{1, 4}},
		"a.py": {"#!/usr/bin/python\r\na(\r\n  b=1,  # noqa annals:ignore\r\n)\r\n'# annals:ignore'", []int{3}},
	} {
		sources := scan(t, oneFile(name, test.text))
		for line := 1; line <= 5; line++ {
			if got := sources.Ignored(usage.Place{File: name, Line: line}); got != slices.Contains(test.want, line) {
				t.Errorf("%s:%d is ignored: %t", name, line, got)
			}
		}
	}
}

func TestFilesReadTheSameHoweverTheyWereSaved(t *testing.T) {
	for _, l := range []language{typeScript(t), python(t)} {
		saved := &txtar.Archive{}
		for _, file := range l.programs.Files {
			text := strings.ReplaceAll(strings.ReplaceAll(string(file.Data), "\n", "\r\n"), "    ", "\t")
			saved.Files = append(saved.Files, txtar.File{Name: file.Name, Data: []byte("\ufeff" + text)})
		}
		if !reflect.DeepEqual(l.findings(scan(t, saved)), l.findings(scan(t, l.programs))) {
			t.Errorf("%s: the findings differ with tabs, CRLF and a byte order mark", l.imported)
		}
	}
}
