package program

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/annals-archive/annals/generator/internal/model/usage"
)

// chain writes a line for each number below n, where %[1]d is the number and %[2]d the next.
func chain(n int, format string) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format+"\n", i, i+1)
	}
	return text.String()
}

// Without the limits, each of these would never end. With them, the last line must still have its finding.
func TestWhatIsPastALimitIsNeverUnaffected(t *testing.T) {
	l := typeScript(t)
	for name, test := range map[string]struct{ text, want string }{
		"calls that double": {
			"f0({});\n" + chain(60, "function f%[1]d(a) { f%[2]d(a); f%[2]d(a); }") + `function f60(a) { new acme.box.Tub("t", a); }`, "review plug",
		},
		"classes that double": {
			"new C0();\n" + chain(60, "function C%[1]d() { class A { constructor() { C%[2]d(); C%[2]d(); } }; let a: A; new A(); }") +
				`function C60() { new acme.box.Tub("t", {plug: 1}); }`, "breaks plug",
		},
		"a list that doubles": {
			"const a0 = [{}];\n" + chain(60, "const a%[2]d = [...a%[1]d, ...a%[1]d];") + `new acme.box.Crate("c", {spares: [...a60, {hingePin: 1}]});`,
			"breaks spares.hingePin",
		},
		"a value that doubles": {
			"const a0 = 1;\n" + chain(60, "const a%[2]d = {x: a%[1]d, y: a%[1]d};") + `new acme.box.Crate("c", {wood: a60, oldLabel: a60});`,
			"breaks oldLabel; review wood",
		},
		"a value that holds itself": {`const a = {}; a.lid = a; a.oldLabel = a; new acme.box.Crate("c", a);`, "breaks oldLabel"},
		"many alternatives": {
			"for (const a of [" + chain(100, "{depth: %[1]d + %[2]d},") + `{plug: 1}]) new acme.box.Tub("t", a);`, "review plug",
		},
		"many keys": {"const a = {" + chain(2000, "k%d: %d,") + `plug: 1}; new acme.box.Tub("t", a);`, "review plug"},
		"types that wait for each other": {
			chain(500, "type T%d = T%d;") + `type T500 = {}; export function f(a: T0) { new acme.box.Tub("t", a); }`, "review plug",
		},
	} {
		text := "import * as acme from '@acme/pulumi-acme';\n" + test.text
		last := usage.Place{File: "a.ts", Line: 1 + strings.Count(text, "\n")}
		if got := strings.Join(l.findings(scan(t, oneFile("a.ts", text)))[last], "; "); got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func FuzzTypeScript(f *testing.F) { fuzz(f, typeScript(f), "a.ts", "a.tsx") }

func FuzzPython(f *testing.F) { fuzz(f, python(f), "a.py") }

// fuzz takes a text all the way to its findings, each of which must be on one of its lines.
func fuzz(f *testing.F, l language, names ...string) {
	for _, file := range l.programs.Files {
		f.Add(string(file.Data))
		// Short seeds are mutated to more effect.
		lines := strings.SplitAfter(string(file.Data), "\n")
		for part := range slices.Chunk(lines, 6) {
			f.Add(lines[0] + strings.Join(part, ""))
		}
	}
	f.Add("import " + l.imported + "\n{a: b, c} = d") // the parsers accept more than the languages do
	f.Fuzz(func(t *testing.T, text string) {
		for _, name := range names {
			sources := scan(t, oneFile(name, text))
			for _, file := range sources.Gaps {
				if file.Line == 0 && !strings.HasPrefix(file.Reason, "line ") && !strings.Contains(text, "\x00") {
					t.Errorf("the error has no place: %s", file.Reason)
				}
			}
			for at := range l.findings(sources) {
				if at.File != name || at.Line < 1 || at.Line > 1+strings.Count(text, "\n")+strings.Count(text, "\r") {
					t.Errorf("a finding at %v", at)
				}
			}
		}
	})
}

// BenchmarkScan shows how the cost grows with the source: in more files, and in longer ones.
func BenchmarkScan(b *testing.B) {
	for _, l := range []language{typeScript(b), python(b)} {
		for _, copies := range []int{10, 100} {
			more, longer := &txtar.Archive{}, &txtar.Archive{}
			for _, file := range l.programs.Files {
				for i := range copies {
					more.Files = append(more.Files, txtar.File{Name: fmt.Sprint(i, "/", file.Name), Data: file.Data})
				}
				longer.Files = append(longer.Files, txtar.File{Name: file.Name, Data: slices.Repeat(file.Data, copies)})
			}
			b.Run(fmt.Sprint(l.ID, "/more/", copies), func(b *testing.B) { benchmarkScan(b, l, more) })
			b.Run(fmt.Sprint(l.ID, "/longer/", copies), func(b *testing.B) { benchmarkScan(b, l, longer) })
		}
	}
}

func benchmarkScan(b *testing.B, l language, files *txtar.Archive) {
	dir := b.TempDir()
	if err := txtar.Write(files, dir); err != nil {
		b.Fatal(err)
	}
	b.ReportAllocs()
	for b.Loop() {
		l.findings(scanFolder(b, dir))
	}
}
