//go:build real

package apidiff_test

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/annals-archive/annals/generator/internal/derive/apidiff"
	"github.com/annals-archive/annals/generator/internal/ingest/archive"
	"github.com/annals-archive/annals/generator/internal/ingest/extract"
	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/testkit/realpkg"
	"github.com/annals-archive/annals/generator/internal/testkit/sdktest"
)

// A witness is a change between two invented SDKs, with a line of a program that the change touches.
type witness struct {
	name     string
	kind     record.Kind
	old, cur release
	line     string
	// exception is set on a notice that fails a strict type check all the same. It says why that is no break.
	exception string
}

// release describes an SDK.
type release struct {
	spec        string // for sdktest; "@Lid" refers to the type acme:box/Lid:Lid
	handWritten string // declarations that the package's root exports too
	folder      string // the name under which the root exports the module box, if it is another
	bareOutputs bool   // strings are not wrapped in Output, as in a hand-written component
}

// preamble comes before each witness's line.
const preamble = `import * as pulumi from "@pulumi/pulumi";
import * as acme from "./sdk";
declare const text: pulumi.Output<string>;
`

// TestWitnesses checks each grade against the compiler: a line that compiles with the old SDK fails with the new one
// exactly where the change is breaking.
func TestWitnesses(t *testing.T) {
	root := t.TempDir()
	installPulumi(t, root)
	oldErrors := compile(t, filepath.Join(root, "old"), func(w witness) release { return w.old })
	curErrors := compile(t, filepath.Join(root, "new"), func(w witness) release { return w.cur })
	for i, w := range witnesses {
		t.Run(w.name, func(t *testing.T) {
			if oldErrors[i] != "" {
				t.Fatalf("%s\ndoes not compile with the old SDK: %s", w.line, oldErrors[i])
			}
			severity, fails := w.severity(t), curErrors[i] != ""
			switch {
			case w.exception != "" && (severity != record.Notice || !fails):
				t.Errorf("an exception is a notice that fails; this is %s, and the compiler says %q", severity, curErrors[i])
			case w.exception == "" && fails != (severity == record.Breaking):
				t.Errorf("%s\nis graded %s, and the compiler says %q", w.line, severity, curErrors[i])
			}
		})
	}
}

// onlyTerraform are the kinds that no SDK has. TestRealOpenTofu, in package generator, holds their grades against OpenTofu.
var onlyTerraform = []record.Kind{record.SyntaxChanged, record.LimitsChanged, record.WriteOnlyChanged, record.StateUpgraded}

func TestEveryGradeHasAWitness(t *testing.T) {
	seen := map[record.Kind][]record.Severity{}
	for _, w := range witnesses {
		seen[w.kind] = append(seen[w.kind], w.severity(t))
	}
	for kind, severities := range apidiff.Grades() {
		for _, severity := range slices.Compact(severities) {
			if !slices.Contains(seen[kind], severity) && !slices.Contains(onlyTerraform, kind) {
				t.Errorf("no witness shows %s as %s", kind, severity)
			}
		}
	}
}

// severity returns the grade of the witness's change. No other change between its SDKs may be graver, or that one could
// be what the compiler rejects.
func (w witness) severity(t *testing.T) record.Severity {
	t.Helper()
	changes := apidiff.Compare(
		extract.NewReader().Read(archive.NewTree(ecosystem.NPM, w.old.files(t))),
		extract.NewReader().Read(archive.NewTree(ecosystem.NPM, w.cur.files(t))),
	)
	for _, severity := range record.Severities {
		gravest := slices.DeleteFunc(slices.Clone(changes), func(c record.Change) bool { return c.Severity != severity })
		if slices.ContainsFunc(gravest, func(c record.Change) bool { return c.Kind == w.kind }) {
			return severity
		}
		if len(gravest) > 0 {
			break
		}
	}
	t.Errorf("%s: the gravest change is not %s: %q", w.name, w.kind, lines(changes))
	return ""
}

var typeReference = regexp.MustCompile(`"@(\w+)"`)

func (r release) files(t *testing.T) map[string]string {
	t.Helper()
	files := sdktest.TypeScript(t, typeReference.ReplaceAllString(r.spec, `"#/types/acme:box/$1:$1"`), "1.0.0")
	if r.handWritten != "" {
		files["extras.d.ts"] = r.handWritten + "\n"
		files["index.d.ts"] += "export * from \"./extras\";\n"
	}
	if r.bareOutputs {
		files["box/crate.d.ts"] = strings.ReplaceAll(files["box/crate.d.ts"], "pulumi.Output<string>", "string")
	}
	if r.folder == "" {
		return files
	}
	moved := map[string]string{}
	for path, text := range files {
		moved[strings.Replace(path, "box/", r.folder+"/", 1)] = text
	}
	moved["index.d.ts"] = strings.ReplaceAll(moved["index.d.ts"], "box", r.folder)
	return moved
}

// installPulumi unpacks the declarations of the real Pulumi SDK, whose Input and Output decide what compiles.
func installPulumi(t *testing.T, root string) {
	t.Helper()
	tree, err := archive.Open(t.Context(), realpkg.NPM(t, "@pulumi/pulumi", "3.279.0"), archive.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range tree.Files {
		if strings.HasSuffix(file.Path, ".d.ts") || file.Path == "package.json" {
			writeFile(t, filepath.Join(root, "node_modules", "@pulumi", "pulumi", file.Path), file.Data)
		}
	}
}

var diagnostic = regexp.MustCompile(`^(\d+)/program\.ts\(\d+,\d+\): error (.*)`)

// compile checks every witness against one of its SDKs in one run of tsc, and returns the errors by witness.
func compile(t *testing.T, dir string, sdk func(witness) release) map[int]string {
	t.Helper()
	var programs []string
	for i, w := range witnesses {
		for path, text := range sdk(w).files(t) {
			writeFile(t, filepath.Join(dir, strconv.Itoa(i), "sdk", path), text)
		}
		programs = append(programs, fmt.Sprintf("%d/program.ts", i))
		writeFile(t, filepath.Join(dir, programs[i]), preamble+w.line+"\n")
	}
	config, err := json.Marshal(map[string]any{"files": programs})
	if err != nil {
		t.Fatal(err)
	}
	writeFile(t, filepath.Join(dir, "tsconfig.json"), string(config))

	// Pulumi's own dependencies are not installed, so its declarations are taken as they are.
	tsc := exec.Command(compiler(t), "--strict", "--noEmit", "--skipLibCheck",
		"--pretty", "false", "--target", "es2022", "--module", "nodenext")
	tsc.Dir = dir
	output, err := tsc.CombinedOutput()
	if err != nil && len(output) == 0 {
		t.Fatalf("tsc: %v", err)
	}
	failures := map[int]string{}
	for line := range strings.Lines(string(output)) {
		match := diagnostic.FindStringSubmatch(line)
		switch {
		case match != nil:
			i, _ := strconv.Atoi(match[1])
			failures[i] += match[2]
		case strings.HasPrefix(line, " "): // more of the error above
		default:
			t.Errorf("tsc rejects something other than a witness: %s", line)
		}
	}
	return failures
}

// compiler returns the path of the tsc that assets/package.json pins.
func compiler(t *testing.T) string {
	t.Helper()
	path, err := filepath.Abs(filepath.Join("..", "..", "..", "..", "assets", "node_modules", ".bin", "tsc"))
	if err == nil {
		_, err = os.Stat(path)
	}
	if err != nil {
		t.Fatalf("%v; run npm ci in assets/", err)
	}
	return path
}

func writeFile(t *testing.T, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}
