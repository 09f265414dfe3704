package main

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/rogpeppe/go-internal/testscript"
)

var update = flag.Bool("update", false, "rewrite the expected output in testdata/script")

func TestMain(m *testing.M) {
	// The race detector would otherwise hold each of some hundred processes for a second as it exits.
	os.Setenv("GORACE", "atexit_sleep_ms=0 "+os.Getenv("GORACE"))
	testscript.Main(m, map[string]func(){"annals": main})
}

// TestScripts runs the terminal sessions in testdata/script. Beside testscript's own commands they have those of
// scriptCommands and the programs of buildProps; $SPECS is testdata/specs, three stages in a provider's life.
func TestScripts(t *testing.T) {
	props := buildProps(t)
	specs, err := filepath.Abs(filepath.Join("testdata", "specs"))
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: filepath.Join("testdata", "script"), Cmds: scriptCommands, UpdateScripts: *update, RequireUniqueNames: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("PATH", props+string(filepath.ListSeparator)+env.Getenv("PATH"))
			env.Setenv("MIRROR", filepath.Join(env.WorkDir, "mirror"))
			env.Setenv("SPECS", specs)
			env.Setenv("XDG_CACHE_HOME", t.TempDir())
			return nil
		},
	})
}

// buildProps returns a folder with the programs sdk, checklinks, npm and pip; generator/internal/testkit/sitetest/prop
// describes them.
func buildProps(t *testing.T) string {
	t.Helper()
	dir, ending := t.TempDir(), map[string]string{"windows": ".exe"}[runtime.GOOS]
	prop := filepath.Join(dir, "prop"+ending)
	if out, err := exec.Command("go", "build", "-buildvcs=false", "-o", prop, "../../generator/internal/testkit/sitetest/prop").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	for _, name := range []string{"sdk", "checklinks", "npm", "pip"} {
		if err := os.Link(prop, filepath.Join(dir, name+ending)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

var scriptCommands = map[string]func(ts *testscript.TestScript, negated bool, args []string){
	// exits CODE PROGRAM ARG... runs a program that must fail with that code.
	"exits": func(ts *testscript.TestScript, _ bool, args []string) {
		var exit *exec.ExitError
		if err := ts.Exec(args[1], args[2:]...); !errors.As(err, &exit) || strconv.Itoa(exit.ExitCode()) != args[0] {
			ts.Fatalf("got %v, want exit status %s", err, args[0])
		}
	},
	// cmpjson A B is cmp for the values in two files.
	"cmpjson": func(ts *testscript.TestScript, _ bool, args []string) {
		var a, b any
		ts.Check(json.Unmarshal([]byte(ts.ReadFile(args[0])), &a))
		ts.Check(json.Unmarshal([]byte(ts.ReadFile(args[1])), &b))
		if !reflect.DeepEqual(a, b) {
			ts.Fatalf("%s and %s differ:\n%v\n%v", args[0], args[1], a, b)
		}
	},
	// resave FILE FORM... saves a file again as Windows might: with crlf, a bom, or as utf16.
	"resave": func(ts *testscript.TestScript, _ bool, args []string) {
		text := ts.ReadFile(args[0])
		for _, form := range args[1:] {
			text = forms[form](text)
		}
		ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(text), 0o644))
	},
	// replace OLD NEW FILE... replaces a text throughout each file, which must have it.
	"replace": func(ts *testscript.TestScript, _ bool, args []string) {
		for _, file := range args[2:] {
			text := ts.ReadFile(file)
			if !strings.Contains(text, args[0]) {
				ts.Fatalf("%s lacks %q", file, args[0])
			}
			ts.Check(os.WriteFile(ts.MkAbs(file), []byte(strings.ReplaceAll(text, args[0], args[1])), 0o644))
		}
	},
	// repeat FILE N writes a file's last line N times over, with its {} numbered.
	"repeat": func(ts *testscript.TestScript, _ bool, args []string) {
		text := ts.ReadFile(args[0])
		times, err := strconv.Atoi(args[1])
		ts.Check(err)
		last := strings.LastIndexByte(text[:len(text)-1], '\n') + 1
		out := []byte(text[:last])
		for i := range times {
			out = append(out, strings.ReplaceAll(text[last:], "{}", fmt.Sprintf("%04d", i))...)
		}
		ts.Check(os.WriteFile(ts.MkAbs(args[0]), out, 0o644))
	},
	// within FILE N requires a file to have at most N bytes.
	"within": func(ts *testscript.TestScript, _ bool, args []string) {
		if limit, _ := strconv.Atoi(args[1]); len(ts.ReadFile(args[0])) > limit {
			ts.Fatalf("%s has %d bytes", args[0], len(ts.ReadFile(args[0])))
		}
	},
}

var forms = map[string]func(string) string{
	"crlf": strings.NewReplacer("\n", "\r\n").Replace,
	"bom":  func(text string) string { return "\ufeff" + text },
	"utf16": func(text string) string {
		data, _ := binary.Append(nil, binary.LittleEndian, utf16.Encode([]rune("\ufeff"+text))) // fails only on a type with no size
		return string(data)
	},
}
