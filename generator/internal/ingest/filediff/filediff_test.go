package filediff

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/annals-archive/annals/generator/internal/ingest/archive"
	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
	"github.com/annals-archive/annals/generator/internal/model/record"
)

type files = map[string]string

func tree(f files) *archive.Tree { return archive.NewTree(ecosystem.NPM, f) }

func compareOne(path, before, after string) record.FileDiff {
	return Compare(tree(files{path: before}), tree(files{path: after}))[0]
}

func numbered(format string, count int) string {
	var text strings.Builder
	for i := 1; i <= count; i++ {
		fmt.Fprintf(&text, format+"\n", i)
	}
	return text.String()
}

func summarise(diffs []record.FileDiff) []string {
	var rows []string
	for _, d := range diffs {
		row := fmt.Sprintf("%s %s %s +%d -%d %s hunks:%d", d.Status, d.From, d.Path, d.Added, d.Removed, d.Omitted, len(d.Hunks))
		rows = append(rows, strings.Join(strings.Fields(row), " "))
	}
	return rows
}

func render(hunks []record.Hunk) string {
	var text strings.Builder
	for _, h := range hunks {
		fmt.Fprintln(&text, strings.TrimSpace(fmt.Sprintf("@@ %d %d %s", h.OldStart, h.NewStart, h.Header)))
		for _, line := range h.Lines {
			fmt.Fprintf(&text, "%c%s\n", line.Op, line.Text)
		}
	}
	return text.String()
}

func TestCompareStatuses(t *testing.T) {
	before := tree(files{
		"same": "a\n", "mode": "b\n", "gone": "c\nd\n", "edited": "e\nf\n", "v1/moved": "g\n", "v1/empty": "",
		"v1/similar": numbered("line %d", 10), "unlike": numbered("old %d", 6) + "kept\n",
		"a.js.map": "{1}", "acme.dist-info/RECORD": "a\nb\n", "x.tsbuildinfo": "1", "logo.png": "\x00a", "world.map": "a\n",
	})
	after := tree(files{
		"same": "a\n", "mode": "b\n", "new": "h\n", "edited": "e\nF\nG\n", "v2/moved": "g\n", "v2/empty": "",
		"v2/other": numbered("line %d", 12), "unlike2": numbered("new %d", 6) + "kept\n",
		"a.js.map": "{2}", "acme.dist-info/RECORD": "a\nc\n", "x.tsbuildinfo": "2", "logo.png": "\x00b", "world.map": "b\n",
	})
	after.File("mode").Executable = true
	want := []string{
		"changed a.js.map +1 -1 source-map hunks:0",
		"changed acme.dist-info/RECORD +1 -1 generated hunks:0",
		"changed edited +2 -1 hunks:1",
		"removed gone +0 -2 hunks:1",
		"changed logo.png +0 -0 binary hunks:0",
		"added new +1 -0 hunks:1",
		"removed unlike +0 -7 hunks:1",
		"added unlike2 +7 -0 hunks:1",
		"removed v1/empty +0 -0 hunks:0",
		"added v2/empty +0 -0 hunks:0",
		"renamed v1/moved v2/moved +0 -0 hunks:0",
		"renamed v1/similar v2/other +2 -0 hunks:1",
		"changed world.map +1 -1 hunks:1",
		"changed x.tsbuildinfo +1 -1 generated hunks:0",
	}
	if got := summarise(Compare(before, after)); !slices.Equal(got, want) {
		t.Errorf("got\n%s", strings.Join(got, "\n"))
	}
}

func TestRenamesAmongManySiblings(t *testing.T) {
	before, after := files{}, files{}
	for i := range 1500 {
		body := numbered("boilerplate %d", 40) + numbered(fmt.Sprintf("resource %d property %%d", i), 10)
		before[fmt.Sprintf("v1/r%d.ts", i)], after[fmt.Sprintf("v2/s%d.ts", i)] = body+"v1\n", body+"v2\n"
	}
	diffs := Compare(tree(before), tree(after))
	for _, d := range diffs {
		if d.From != strings.Replace(d.Path, "v2/s", "v1/r", 1) {
			t.Fatalf("%s is %s from %q", d.Path, d.Status, d.From)
		}
	}
	if !reflect.DeepEqual(diffs, Compare(tree(before), tree(after))) {
		t.Error("two runs differ")
	}
}

func TestHunks(t *testing.T) {
	property := func(name string) string {
		return "    /**\n     * The " + name + ".\n     */\n    " + name + ": string;\n"
	}
	getter := func(name string) string { return "    @property\n    def " + name + "(self):\n        return 1\n\n" }
	digits := numbered("%d", 12)
	for _, c := range []struct{ name, path, before, after, want string }{
		{"six lines apart is one hunk", "a", digits, strings.NewReplacer("\n2\n", "\n", "\n9\n", "\n").Replace(digits),
			"@@ 1 1\n 1\n-2\n 3\n 4\n 5\n 6\n 7\n 8\n-9\n 10\n 11\n 12\n"},
		{"seven apart is two", "a", digits, strings.NewReplacer("\n2\n", "\n", "\n10\n", "\n").Replace(digits),
			"@@ 1 1\n 1\n-2\n 3\n 4\n 5\n@@ 7 6\n 7\n 8\n 9\n-10\n 11\n 12\n"},
		{"a property starts at its comment", "a.d.ts",
			"interface A {\n" + property("a") + property("c") + "}\n",
			"interface A {\n" + property("a") + property("b") + property("c") + "}\n",
			"@@ 3 3 interface A\n      * The a.\n      */\n     a: string;\n+    /**\n+     * The b.\n+     */\n+    b: string;\n" +
				"     /**\n      * The c.\n      */\n"},
		{"a getter starts at its decorator", "a.py",
			"class A:\n" + getter("a") + getter("c"), "class A:\n" + getter("a") + getter("b") + getter("c"),
			"@@ 3 3 class A\n     def a(self):\n         return 1\n \n+    @property\n+    def b(self):\n+        return 1\n+\n" +
				"     @property\n     def c(self):\n         return 1\n"},
	} {
		if got := render(compareOne(c.path, c.before, c.after).Hunks); got != c.want {
			t.Errorf("%s: got\n%s", c.name, got)
		}
	}
}

func TestLinesKeepTheirOwnSidesFacts(t *testing.T) {
	got := compareOne("a.py", "class Old:\n    x = 1", "class New:\n    x = 1\n").Hunks[0].Lines
	want := []record.Line{
		{Op: record.Delete, Text: "class Old:", Scope: "Old"},
		{Op: record.Delete, Text: "    x = 1", Scope: "Old", NoNewline: true},
		{Op: record.Insert, Text: "class New:", Scope: "New"},
		{Op: record.Insert, Text: "    x = 1", Scope: "New"},
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestClipping(t *testing.T) {
	const inline = "//# sourceMappingURL=data:application/json;base64,"
	lines := compareOne("a.js", "x\n"+inline+strings.Repeat("A", 900), "x\n"+inline+strings.Repeat("B", 1000)).Hunks[0].Lines
	if want := inline + " […1000 bytes not shown]"; lines[2].Text != want {
		t.Errorf("inline map: got %q", lines[2].Text)
	}
	padding := strings.Repeat("é", 50_000)
	lines = compareOne("a.js", padding+" old "+padding, padding+" new! "+padding).Hunks[0].Lines
	for i, word := range []string{" old ", " new! "} {
		text := lines[i].Text
		if len(text) > maxLine+100 || !strings.Contains(text, word) || strings.Count(text, "not shown") != 2 ||
			strings.ContainsRune(text, utf8.RuneError) {
			t.Errorf("long line %d: %d bytes: %.600q", i, len(text), text)
		}
	}
	if got := compareOne("a", "", "caf\xe9\n").Hunks[0].Lines[0].Text; got != "caf\ufffd" {
		t.Errorf("invalid UTF-8: got %q", got)
	}
}
