package filediff

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/annals-archive/annals/generator/internal/ingest/archive"
	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/text/textdiff"
)

// Each row of a sample is: "c" for a comment line, the scope, "|", and the line. A ´ stands for a backquote.
const scriptSample = `c                |// The licence.
                 |
                 |import * as x from "./class X {";
c Bucket         |/**
c Bucket         | * ´´´typescript
c Bucket         | * class Example { a = "http://a/*"
c Bucket         |
c Bucket         | */
  Bucket         |export declare class Bucket extends Base<{ a: string }> {
  Bucket         |    readonly class?: string; // trailing
  Bucket         |    interface: { module: string };
c Bucket         |    /** One line. */
  Bucket         |    /* inline */ x: 1;
  Bucket         |}
c getBucket      |/** Finds one. */
  getBucket      |export declare function getBucket(args: { a: 1 }): Promise<{
  getBucket      |    b: () => void;
  getBucket      |}>;
                 |export declare namespace storage {
  storage.Cor    |    interface Cor {
  storage.Cor    |    }
                 |    namespace v1.beta {
c storage.v1.beta.Rule |        // A rule.
  storage.v1.beta.Rule |        interface Rule {}
                 |    }
  storage.defaults |    function defaults(v: Cor): Cor;
                 |}
  helper         |function helper(a): { b: 1 } {
  helper         |    function inner() { return /[/}"]\/*/.test(a) ? a / 2 : '}'; }
  helper         |    return ´} ${ { a: ´}´ }.a }
  helper         |// inside a template
  helper         |´;
  helper         |}
                 |helper.class = 1 // no semicolon
                 |other() // nor here
  Last           |@sealed({ a: 1 })
  Last           |class Last {
  Last           |}
                 |exports.Last = Last;`

const pythonSample = `c          |# The licence.
           |
           |import os  # class Nothing:
c Args     |# About Args.
  Args     |@pulumi.type_token(
  Args     |    "acme:index:Args")
  Args     |class Args(dict):
  Args     |    def __init__(self, a="#(", b='"""',
  Args     |c=1):
c Args     |        """
c Args     |        An example, with a \""" in it:
c Args     |
c Args     |class Example:
c Args     |def example():
c Args     |        """
  Args     |        warn("""Not a docstring,
  Args     |# nor a comment""")
  Args     |
  Inner    |    class Inner:
c Inner    |        r'''One line.'''
  Args     |    x = 1 + \
  Args     |2
           |
           |if not MYPY:
  ArgsDict |    class ArgsDict(TypedDict):
  ArgsDict |        a: str
           |elif False:
           |    ArgsDict = Mapping
  get_it   |async def get_it():
  get_it   |    def inner(): pass
           |get_it()`

func sampleSource(sample, newline string) (source string, facts []string) {
	for row := range strings.SplitSeq(strings.ReplaceAll(sample, "´", "`"), "\n") {
		fact, line, _ := strings.Cut(row, "|")
		source, facts = source+line+newline, append(facts, fact)
	}
	return source, facts
}

func TestScopesAndComments(t *testing.T) {
	for path, sample := range map[string]string{"a.d.ts": scriptSample, "a.py": pythonSample} {
		for newline, mark := range map[string]string{"\n": "", "\r\n": "\ufeff"} {
			source, facts := sampleSource(sample, newline)
			source = mark + source
			all := textdiff.SplitLines(source)
			for i, fact := range facts {
				// Only what is around the line is read, and that must tell all about it.
				o := readOutlines(&archive.File{Path: path, Data: source}, all, []stretch{{i, i + 1}}).at(all.Offset(i))
				scope := o.around(all.Offset(i)).label().scope
				comment := o.isComment(all.Offset(i), strings.TrimSuffix(all.Line(i), "\n"))
				if scope != strings.TrimSpace(fact[1:]) || comment != (fact[0] == 'c') {
					t.Errorf("%s: %q: scope %q, comment %t; want %q", path, all.Line(i), scope, comment, fact)
				}
			}
		}
	}
}

func TestBrokenSourceKeepsItsLines(t *testing.T) {
	hunks := compareOne("a.ts", "class A {\n", "class A {\n'b\n").Hunks
	if got := render(hunks); got != "@@ 1 1\n class A {\n+'b\n" {
		t.Errorf("got %q", got)
	}
}

func TestHunkInsideADocstring(t *testing.T) {
	source := func(value string) string {
		return "def get_it():\n    \"\"\"\n" + numbered("    class Example%d:", 5) + "    x = " + value + "\n\n\n\n    \"\"\"\n"
	}
	hunk := compareOne("a.py", source("1"), source("2")).Hunks[0]
	for _, line := range hunk.Lines {
		if !line.Comment || line.Scope != "get_it" || hunk.Header != "def get_it" {
			t.Errorf("under %q: %+v", hunk.Header, line)
		}
	}
}

func FuzzCompare(f *testing.F) {
	script, _ := sampleSource(scriptSample, "\n")
	python, _ := sampleSource(pythonSample, "\n")
	f.Add(script, python)
	f.Add("'\\", "x\\")
	f.Fuzz(func(t *testing.T, a, b string) {
		before, after := tree(files{"a.ts": a, "b.py": b}), tree(files{"a.ts": b, "b.py": a})
		Compare(before, after)
		checkPatch(t, before, after)
	})
}

func TestDistantHunksOfALargeFileKeepTheirScopes(t *testing.T) {
	for path, c := range map[string]struct{ declaration, want string }{
		"a.d.ts": {"export declare namespace n%d {\n    interface Rule {\n        /** Docs. */\n        value: 1;\n    }\n}\n", "n0.Rule n700.Rule n701.Rule n1999.Rule"},
		"a.py":   {"class C%d:\n    \"\"\"Docs.\n\n\n    More.\"\"\"\n    value: 1;\n\n\n", "C0 C700 C701 C1999"},
	} {
		var before, after strings.Builder
		for n := range 2000 {
			text := fmt.Sprintf(c.declaration, n)
			before.WriteString(text)
			if slices.Contains([]int{0, 700, 701, 1999}, n) {
				text = strings.Replace(text, "1;", "2;", 1)
			}
			after.WriteString(text)
		}
		scopes := map[record.Op][]string{}
		for _, hunk := range compareOne(path, before.String(), after.String()).Hunks {
			for _, line := range hunk.Lines {
				scopes[line.Op] = append(scopes[line.Op], line.Scope)
			}
		}
		if removed, added := strings.Join(scopes[record.Delete], " "), strings.Join(scopes[record.Insert], " "); removed != c.want || added != c.want {
			t.Errorf("%s: the lines are in %q and %q, want %q", path, removed, added, c.want)
		}
	}
}
