package extract_test

import (
	"maps"
	"math/rand/v2"
	"path"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unsafe"

	"github.com/annals-archive/annals/generator/internal/derive/apidiff"
	"github.com/annals-archive/annals/generator/internal/ingest/archive"
	"github.com/annals-archive/annals/generator/internal/ingest/extract"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
	"github.com/annals-archive/annals/generator/internal/model/record"
)

func isSource(file string) bool {
	return slices.Contains([]string{".ts", ".js", ".py"}, path.Ext(file))
}

func TestOtherPackagesHaveNoAPI(t *testing.T) {
	for kind, files := range map[ecosystem.ID]map[string]string{
		ecosystem.NPM: {
			"index.d.ts": `export * from "./gone"; export declare class A extends B {}`,
			"index.js":   `class A extends B { constructor() { super("a:b:c", 1) } }`,
			"view.d.ts":  "{{{",
		},
		ecosystem.PyPI:   {"a/__init__.py": "from .gone import *\nclass A(B):\n    pass\n", "a/old.py": "print 'x"},
		ecosystem.Schema: {archive.SchemaPath: `{"name": "tool", "type": "object"}`},
		ecosystem.Other:  {},
	} {
		if pkg := read(kind, files); pkg.Name != "" || describe(pkg) != "" {
			t.Errorf("%s: package %q:\n%s", kind, pkg.Name, describe(pkg))
		}
	}
}

func TestBrokenSchemaIsAGap(t *testing.T) {
	pkg := read(ecosystem.Schema, map[string]string{archive.SchemaPath: `{"resources": {"a:b:C": {`})
	if pkg.Coverage() != api.None || len(pkg.Gaps) != 1 {
		t.Errorf("got:\n%s", describe(pkg))
	}
}

// TestDamageIsNeverAChange damages each source file in turn. Either nothing is lost, or a gap owns up to it.
func TestDamageIsNeverAChange(t *testing.T) {
	damages := map[string]func(files map[string]string, file string){
		"deleted":  func(files map[string]string, file string) { delete(files, file) },
		"emptied":  func(files map[string]string, file string) { files[file] = "" },
		"prose":    func(files map[string]string, file string) { files[file] = "not code at all\n" },
		"binary":   func(files map[string]string, file string) { files[file] = "\x00\x01\xff" },
		"unclosed": func(files map[string]string, file string) { files[file] += "(" },
		"cut in a bracket": func(files map[string]string, file string) {
			files[file] = files[file][:strings.LastIndexAny(files[file], "({")+1]
		},
		"both halves deleted": func(files map[string]string, file string) {
			maps.DeleteFunc(files, func(other, _ string) bool { return api.Stem(other) == api.Stem(file) })
		},
	}
	for _, kind := range sdks {
		whole := acme(t, kind)
		old := read(kind, whole)
		for file := range whole {
			for name, damage := range damages {
				files := maps.Clone(whole)
				damage(files, file)
				cur := read(kind, files)
				if got := changes(old, cur); got != "" {
					t.Errorf("%s %s:\n%s", file, name, got)
				}
				lost := len(cur.Entities) < len(old.Entities) || len(cur.Objects) < len(old.Objects)
				if (lost || name == "unclosed" && isSource(file)) && cur.Coverage() != api.Partial {
					t.Errorf("%s %s: coverage is %s", file, name, cur.Coverage())
				}
			}
		}
	}
}

func TestPythonCutBetweenStatementsIsAGap(t *testing.T) {
	const file = "pulumi_acme/box/crate.py"
	for _, cutAt := range []string{"class Crate(", "        super(", "    @_builtins.property", "    def weight"} {
		files := acme(t, ecosystem.PyPI)
		files[file] = files[file][:strings.LastIndex(files[file], cutAt)]
		if pkg := read(ecosystem.PyPI, files); len(pkg.Gaps) != 1 || pkg.Gaps[0].File != file {
			t.Errorf("cut at %q: gaps %v", cutAt, pkg.Gaps)
		}
	}
}

func TestListedResourceWithoutAFileIsAGap(t *testing.T) {
	files := acme(t, ecosystem.PyPI)
	files["pulumi_acme/box/__init__.py"] += "from .big_bin import *\n"
	files["pulumi_acme/__init__.py"] += `_utilities.register(resource_modules="""[{"fqn": "pulumi_acme.box",
		"classes": {"acme:box/bigBin:BigBin": "BigBin", "acme:box/crate:Crate": "Crate"}}]""")`
	gaps := read(ecosystem.PyPI, files).Gaps
	if len(gaps) != 1 || gaps[0].File != "pulumi_acme/box/big_bin.py" || !slices.Equal(gaps[0].Tokens, []string{"acme:box/bigBin:BigBin"}) {
		t.Errorf("gaps: %v", gaps)
	}
}

// TestReaderReusesWhatIsUnchanged also checks that what a Reader saw before has no bearing on its result.
func TestReaderReusesWhatIsUnchanged(t *testing.T) {
	for _, kind := range sdks {
		reader, whole := extract.NewReader(), acme(t, kind)
		first := reader.Read(archive.NewTree(kind, whole))
		before := describe(first)
		again := reader.Read(archive.NewTree(kind, whole))
		if token := "acme:index/shelf:Shelf"; again.Entities[token].Inputs != first.Entities[token].Inputs {
			t.Errorf("%s: an unchanged file was parsed again", kind)
		}
		for _, f := range fixtures(t, "kinds") {
			for _, part := range []string{"old", "new"} {
				files := generate(t, kind, f.under(part)[""])
				same(t, describe(reader.Read(archive.NewTree(kind, files))), describe(read(kind, files)))
			}
		}
		same(t, describe(first), before)
	}
}

// TestANestedTypeIsReadOnlyWhenItChanges edits a file of nested types, in each way that bears on an interface whose text stays.
func TestANestedTypeIsReadOnlyWhenItChanges(t *testing.T) {
	const declarations, script = "types/input.d.ts", "types/input.js"
	whole, reader := acme(t, ecosystem.NPM), extract.NewReader()
	edited := func(file, pattern, replacement string) map[string]string {
		files := maps.Clone(whole)
		if files[file] = regexp.MustCompile(pattern).ReplaceAllString(files[file], replacement); files[file] == whole[file] {
			t.Fatalf("%s does not match %s", file, pattern)
		}
		return files
	}
	first := reader.Read(archive.NewTree(ecosystem.NPM, whole))
	before, shared := describe(first), 0
	for id, o := range reader.Read(archive.NewTree(ecosystem.NPM, edited(declarations, `\z`, "// More.\n"))).Objects {
		if o.File == declarations && unsafe.StringData(o.Name) == unsafe.StringData(first.Objects[id].Name) {
			shared++
		}
	}
	if shared == 0 {
		t.Error("every interface was parsed again")
	}
	for _, files := range []map[string]string{
		edited(declarations, `"../types/input"`, `"../types/output"`),
		edited(declarations, `namespace box`, "namespace other"),
		edited(declarations, `(?m)^( +interface \w+ \{)$`, "$1 extra: { inner: string }; }\n$1"),
		edited(script, `\?\? [^,]+,`, `?? "another",`),
		edited(script, `ProvideDefaults`, "Other"),
		edited(script, `\z`, "("),
		edited(script, `generated`, "written"),
	} {
		for _, files := range []map[string]string{files, whole} {
			same(t, describe(reader.Read(archive.NewTree(ecosystem.NPM, files))), describe(read(ecosystem.NPM, files)))
		}
	}
	same(t, describe(first), before)
}

// TestPackageHoldsNoFileData guards memory: one borrowed name would keep a whole file of a past release alive.
func TestPackageHoldsNoFileData(t *testing.T) {
	for _, kind := range sdks {
		for _, files := range seeds(t, kind) {
			tree := archive.NewTree(kind, files)
			eachString(reflect.ValueOf(extract.NewReader().Read(tree)), func(text reflect.Value) {
				for _, file := range tree.Files {
					if offset := text.Pointer() - reflect.ValueOf(file.Data).Pointer(); text.Len() > 0 && offset < uintptr(len(file.Data)) {
						t.Errorf("%q points into %s", text, file.Path)
					}
				}
			})
		}
	}
}

func eachString(v reflect.Value, visit func(reflect.Value)) {
	switch v.Kind() {
	case reflect.String:
		visit(v)
	case reflect.Pointer:
		eachString(v.Elem(), visit)
	case reflect.Struct:
		for i := range v.NumField() {
			eachString(v.Field(i), visit)
		}
	case reflect.Slice, reflect.Map:
		for key, element := range v.Seq2() {
			eachString(key, visit)
			eachString(element, visit)
		}
	}
}

// TestFirstFlagInAPackage checks that silence counts as "no" where only the form of the code shows a recent generator.
func TestFirstFlagInAPackage(t *testing.T) {
	const before = `resources: {"acme:index:Crate": {inputProperties: {pin: string, size: string}}}`
	const after = `resources: {"acme:index:Crate": {inputProperties: {pin: {type: string, secret: true, deprecationMessage: No.}, size: string}}}`
	for _, kind := range sdks {
		var packages []*api.Package
		for _, spec := range []string{before, after} {
			files := generate(t, kind, spec)
			for file, text := range files {
				files[file] = strings.Replace(text, "pulumi-language-", "the Pulumi Terraform Bridge ", 1)
			}
			packages = append(packages, read(kind, files))
		}
		same(t, changes(packages[0], packages[1]), "acme:index:Crate input pin deprecated notice: - → No.\n"+
			"acme:index:Crate input pin secret-changed notice: false → true\n")
	}
}

func TestTypeInAnUnstatedUnionIsNotKept(t *testing.T) {
	files := acme(t, ecosystem.NPM)
	files["box/getCrate.d.ts"] = strings.Replace(files["box/getCrate.d.ts"], "inputs.Place", "inputs.Place | Unheard", 1)
	checkModel(t, read(ecosystem.NPM, files))
}

func TestOrderOfDeclarationsIsNoChange(t *testing.T) {
	for _, kind := range sdks {
		whole := acme(t, kind)
		old := read(kind, whole)
		same(t, changes(old, read(kind, whole)), "")
		for seed := range uint64(50) {
			random, files := rand.New(rand.NewPCG(seed, 0)), maps.Clone(whole)
			for _, file := range slices.Sorted(maps.Keys(files)) {
				if strings.HasSuffix(file, ".d.ts") || strings.HasSuffix(file, ".py") {
					files[file] = shuffle(slices.Collect(strings.Lines(files[file])), "", random)
				}
			}
			if maps.Equal(files, whole) {
				t.Fatal("nothing was shuffled")
			}
			same(t, describe(read(kind, files)), describe(old))
		}
	}
}

// shuffle reorders the declarations at one indentation, each with its comment and decorators, and those inside each.
// Imports stay first, and the bodies of functions and a constructor's overloads stay as they are.
func shuffle(lines []string, indent string, random *rand.Rand) string {
	var fixed, lead string
	var blocks []string
	for len(lines) > 0 {
		n := 1
		for n < len(lines) && (lines[n] == "\n" || strings.HasPrefix(lines[n], indent+" ") && !strings.HasPrefix(lines[n], indent+" *")) {
			n++
		}
		head, body := strings.TrimSpace(lines[0]), strings.Join(lines[1:n], "")
		if slices.ContainsFunc(strings.Fields(head), func(w string) bool { return w == "class" || w == "interface" || w == "namespace" }) {
			body = shuffle(lines[1:n], indent+"    ", random)
		}
		block := lead + lines[0] + body
		lead, lines = "", lines[n:]
		switch {
		case strings.HasPrefix(head, "/*") || strings.HasPrefix(head, "*") || strings.HasPrefix(head, "@") || strings.HasSuffix(head, "{"):
			lead = block
		case strings.HasPrefix(head, "#") || strings.HasPrefix(head, "//") || strings.HasPrefix(head, "import ") || strings.HasPrefix(head, "def __init__"):
			fixed += block
		default:
			blocks = append(blocks, block)
		}
	}
	random.Shuffle(len(blocks), func(i, j int) { blocks[i], blocks[j] = blocks[j], blocks[i] })
	return fixed + strings.Join(blocks, "") + lead
}

// TestExtremeInputIsBounded feeds the readers what would overflow a stack or take exponential time.
func TestExtremeInputIsBounded(t *testing.T) {
	const n = 200_000
	nested := func(open, inner, closing string) string {
		return strings.Repeat(open, n) + inner + strings.Repeat(closing, n)
	}
	doubling := "type T = string;"
	for name := "T"; len(name) < 80; name += "x" {
		doubling += "type " + name + "x = " + name + "[] | {[k: string]: " + name + "};"
	}
	for _, c := range []struct {
		kind           ecosystem.ID
		file, from, to string
	}{
		{ecosystem.NPM, "shelf.d.ts", "number", nested("(", "number", ")")},
		{ecosystem.NPM, "shelf.d.ts", "number", nested("{a:", "number", "}")},
		{ecosystem.NPM, "shelf.d.ts", "number", nested("Array<", "number", ">")},
		{ecosystem.NPM, "shelf.d.ts", "number", nested("", "number", "[]")},
		{ecosystem.NPM, "shelf.d.ts", "number", nested("() => ", "number", "")},
		{ecosystem.NPM, "shelf.d.ts", "export interface", nested("namespace a {", "", "}") + "export interface"},
		{ecosystem.NPM, "shelf.d.ts", "export interface ShelfArgs {", doubling + "export interface ShelfArgs { x: T" + strings.Repeat("x", 79) + ";"},
		{ecosystem.NPM, "shelf.js", "args?.height", "a" + nested("||(", "b", ")")},
		{ecosystem.PyPI, "pulumi_acme/shelf.py", "_builtins.int", nested("Sequence[", "int", "]")},
	} {
		files := acme(t, c.kind)
		old := read(c.kind, files)
		files[c.file] = strings.ReplaceAll(files[c.file], c.from, c.to)
		for _, change := range apidiff.Compare(old, read(c.kind, files)) {
			if change.Kind == record.Removed {
				t.Errorf("%.30s: %+v", c.to, change)
			}
		}
	}
}
