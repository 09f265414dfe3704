package source

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
)

const scriptVariable = "ANNALS_FAKE_TOOL"

// reply is what a fake npm or pip does when its arguments contain When.
type reply struct {
	When, Stdout, Stderr, Log string
	File                      string // left in the destination, with tarball in it
}

// TestMain lets the test binary stand in for npm and pip.
func TestMain(m *testing.M) {
	if script := os.Getenv(scriptVariable); script != "" {
		if err := actAsTool(script, os.Args[1:]); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
		os.Exit(0)
	}
	os.Exit(m.Run())
}

func actAsTool(script string, args []string) error {
	var replies []reply
	if err := json.Unmarshal([]byte(script), &replies); err != nil {
		return err
	}
	i := slices.IndexFunc(replies, func(r reply) bool { return strings.Contains(strings.Join(args, " "), r.When) })
	if i < 0 {
		return fmt.Errorf("unexpected arguments %q", args)
	}
	r := replies[i]
	var err error
	for i, arg := range args {
		if arg == "--log" {
			err = errors.Join(err, os.WriteFile(args[i+1], []byte(r.Log), 0o600))
		}
		if (arg == "--dest" || arg == "--pack-destination") && r.File != "" {
			err = errors.Join(err, os.WriteFile(filepath.Join(args[i+1], r.File), []byte(tarball), 0o600))
		}
	}
	if fmt.Print(r.Stdout); r.Stderr != "" {
		return errors.New(r.Stderr)
	}
	return err
}

// fakeTool makes name the only program on PATH.
func fakeTool(t *testing.T, name string, replies ...reply) {
	t.Helper()
	self, err := os.Executable()
	must(t, err)
	if runtime.GOOS == "windows" {
		name += ".exe"
	}
	path := filepath.Join(t.TempDir(), name)
	if os.Symlink(self, path) != nil {
		must(t, os.WriteFile(path, []byte(readFile(t, self)), 0o755))
	}
	script, err := json.Marshal(replies)
	must(t, err)
	t.Setenv(scriptVariable, string(script))
	t.Setenv("PATH", filepath.Dir(path))
	t.Setenv("GORACE", "atexit_sleep_ms=0")
}

func TestNPMListing(t *testing.T) {
	fakeTool(t, "npm",
		reply{When: "acme@latest name versions time dist-tags", Stdout: `{"name": "acme", "dist-tags": {"latest": "1.0.0"},
			"versions": ["1.0.0", "1.1.0-alpha.1", "1.1.0-alpha.2"], "time": {"1.0.0": "2024-01-02T03:04:05.000Z"}}`},
		reply{When: "acme@>= 0.0.0-0 || >=1.1.0-0 name version", Stdout: `[
			{"version": "1.0.0", "dist.integrity": "` + sri(tarball) + `"},
			{"version": "1.1.0-alpha.1+abc", "deprecated": "no", "dist.shasum": "AB"}, {"version": "1.1.0-alpha.2"}]`},
		reply{When: "--ignore-scripts", File: "acme.tgz"})
	source := newSource(t, Spec{Package: onNPM("acme")})
	listing := list(t, source)
	wantReleases(t, listing, "1.0.0 2024-01-02T03:04:05Z", "1.1.0-alpha.1 yanked(no)", "1.1.0-alpha.2")
	if listing.Latest != "1.0.0" || fetch(t, source, listing.Releases[0]) != tarball || fetch(t, source, Pin("2.0.0")) != tarball {
		t.Errorf("got %+v", listing)
	}
	dir := t.TempDir()
	_, err := source.Fetch(t.Context(), listing.Releases[1], dir)
	wantError(t, err, "does not match the stated sha1 hash")
	if left, _ := os.ReadDir(dir); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}

func TestNPMSingleValuesAndNoLatestVersion(t *testing.T) {
	for _, stderr := range []string{"", "npm error 404 No match found for version 2.0.0"} {
		fakeTool(t, "npm",
			reply{When: "acme@latest", Stderr: stderr},
			reply{When: "dist-tags", Stdout: `{"name": "acme", "versions": "1.0.0"}`},
			reply{When: "deprecated", Stdout: `{"name": "acme", "version": "1.0.0"}`})
		wantReleases(t, list(t, newSource(t, Spec{Package: onNPM("acme")})), "1.0.0")
	}
}

func TestRangesFitACommandLine(t *testing.T) {
	var versions []string
	for minor := range 1000 {
		versions = append(versions, fmt.Sprintf("10.%d.0-alpha.1", minor), fmt.Sprintf("10.%d.0-alpha.2", minor))
	}
	ranges := rangesCovering(versions)
	if terms := strings.Count(strings.Join(ranges, ""), ">="); len(ranges) != 3 || terms != 1001 || len(ranges[0]) > 7500 {
		t.Errorf("%d terms in %d ranges, the first of %d bytes", terms, len(ranges), len(ranges[0]))
	}
}

func TestFailedToolListings(t *testing.T) {
	t.Setenv("NPM_TOKEN", secret)
	const someVersions = "acme (1.0)\nAvailable versions: 1.0\n"
	for _, test := range []struct {
		tool    string
		replies []reply
		want    string
	}{
		{"other", nil, "is not on PATH; install"},
		{"npm", []reply{{Stderr: "npm error code E404\nnpm error 404\nnpm error A complete log is in x"}}, "(exit status 1): npm error code E404"},
		{"npm", []reply{{Stderr: "\x1b[31mbad " + secret + " at https://me:s3cr3t2@a.example/"}}, ": [31mbad *** at https://***@a.example/"},
		{"npm", []reply{{}}, "names no release"},
		{"npm", []reply{{Stdout: "Welcome!"}}, "JSON"},
		{"npm", []reply{{When: "dist-tags", Stdout: `{"versions": ["1.0.0"]}`}, {Stdout: "[]"}}, "no details"},
		{"pip", []reply{{Stderr: "ERROR: No matching distribution found for acme"}}, "No matching distribution"},
		{"pip", []reply{{Stderr: `ERROR: unknown command "index"`}}, "pip 21.2 or later"},
		{"pip", []reply{{Stdout: "nothing"}}, "no list of versions"},
		{"pip", []reply{{Stdout: someVersions, Log: "Could not fetch URL https://s3cr3t2@a.example/: 503 - skipping"}}, "could not read an index"},
	} {
		fakeTool(t, test.tool, test.replies...)
		for tool, spec := range map[string]Spec{"npm": {Package: onNPM("acme")}, "pip": {Package: onPyPI("acme")}} {
			if test.tool == tool || test.tool == "other" {
				_, err := newSource(t, spec).List(t.Context())
				wantError(t, err, "listing acme", test.want)
				wantNoSecret(t, "the error", fmt.Sprint(err))
			}
		}
	}
}

func TestPipUnderEachName(t *testing.T) {
	for name, prefix := range map[string]string{"pip": "", "pip3": "", "python3": "-m pip ", "python": "-m pip "} {
		fakeTool(t, name,
			reply{
				When: prefix + "index versions Acme --pre --ignore-requires-python", Stdout: "acme (1.10)\r\nAvailable versions: 1.10, 1.10a1, 1.9\r\n",
				Log: "Could not fetch URL https://b.example/acme/: 404 Client Error: Not Found - skipping",
			},
			reply{When: prefix + "download Acme==1.9 --no-deps --only-binary=:all:", File: "acme-1.9.0-py3-none-any.whl"})
		source := newSource(t, Spec{Package: onPyPI("Acme")})
		listing := list(t, source)
		wantReleases(t, listing, "1.9", "1.10a1", "1.10")
		if !listing.Partial || fetch(t, source, listing.Releases[0]) != tarball {
			t.Errorf("%s: got %+v", name, listing)
		}
	}
}

func TestFailedPipDownloads(t *testing.T) {
	const noMatch, sdist = "ERROR: No matching distribution found", "Skipping link: No sources permitted for acme: https://a.example/acme-1.0.tar.gz#md5=0"
	for _, test := range []struct {
		release Offer
		reply   reply
		noWheel bool
		want    string
	}{
		{Offer{Version: "1.0", NoWheel: true}, reply{}, true, "--registry auto"},
		{Pin("1.0"), reply{Stderr: noMatch, Log: sdist}, true, "--registry auto"},
		{Pin("1.0"), reply{Stderr: noMatch, Log: "Skipping link: Upload time A not prior to B: file:///acme-1.0-py3-none-any.whl"}, false, "holds it back"},
		{Pin("2.0"), reply{Stderr: noMatch, Log: sdist}, false, "No matching distribution"},
		{Offer{Version: "1.0"}, reply{Stderr: noMatch, Log: "Could not fetch URL x: 401 Client Error"}, false, "401"},
		{Offer{Version: "1.0"}, reply{Stderr: "No space left"}, false, "No space left"},
		{Pin("1.0"), reply{File: "acme-1.0+other-py3-none-any.whl"}, false, "instead"},
		{Pin("1.0"), reply{}, false, "0 files"},
	} {
		fakeTool(t, "pip", test.reply)
		_, err := newSource(t, Spec{Package: onPyPI("acme")}).Fetch(t.Context(), test.release, t.TempDir())
		if wantError(t, err, test.want); errors.Is(err, ErrNoWheel) != test.noWheel {
			t.Errorf("%v: ErrNoWheel should be %v", err, test.noWheel)
		}
	}
}

func TestOnlyVersionsReachTheTools(t *testing.T) {
	fakeTool(t, "other")
	for _, spec := range []Spec{{Package: onNPM("acme")}, {Package: onPyPI("acme")}} {
		for _, version := range []string{"", "--help", "latest", "^1.0.0", "1.*", "1.0.0 || 2", "../a", "1.0.0-a.tgz", "1.0+a.whl", "npm:a@1.0.0", "1.0;x", "1.0.0\n"} {
			_, err := newSource(t, spec).Fetch(t.Context(), Pin(version), t.TempDir())
			wantError(t, err, "is not a version")
		}
	}
	_, err := newSource(t, Spec{Package: onNPM("acme")}).Fetch(t.Context(), Pin("1.2"), t.TempDir())
	wantError(t, err, "all three numbers")
}
