//go:build unix

package main

import (
	"bytes"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// TestKilledBuilds stops builds at random moments. Each starts from nothing, from a site that lacks a release, or from
// one with another title and a release too many; so it is stopped while it adds, replaces or removes files.
func TestKilledBuilds(t *testing.T) {
	t.Parallel()
	const kills = 30
	props, releases := buildProps(t), t.TempDir()
	for i, spec := range []string{"first", "grown", "broken", "first"} {
		mustRun(t, exec.Command(filepath.Join(props, "sdk"), "testdata/specs/"+spec+".yaml", filepath.Join(releases, fmt.Sprintf("acme-%d.0.0.tgz", i+1))))
	}
	build := func(dir, title, versions string) *exec.Cmd {
		config := fmt.Sprintf("{title: %s, base_url: 'https://example.org/', providers: [{name: acme, dir: %q, versions: %q}]}", title, releases, versions)
		check(t, os.WriteFile(filepath.Join(dir, "providers.yaml"), []byte(config), 0o644))
		command := exec.Command("annals", "build", "-c", "providers.yaml")
		command.Dir = dir
		return command
	}
	clean, starts := t.TempDir(), []string{t.TempDir(), t.TempDir(), t.TempDir()}
	began := time.Now()
	mustRun(t, build(clean, "Acme", "<4"))
	span := time.Since(began)
	mustRun(t, build(starts[1], "Acme", "<3"))
	mustRun(t, build(starts[2], "Former", "<5"))

	random := rand.New(rand.NewPCG(5, 30))
	for stopped, round := 0, 0; stopped < kills; round++ {
		dir, signal := t.TempDir(), syscall.SIGKILL
		if stopped%5 == 4 {
			signal = syscall.SIGINT
		}
		check(t, os.CopyFS(dir, os.DirFS(starts[stopped%len(starts)])))
		delay := time.Duration(random.Float64() * float64(span))
		if !stopAfter(t, build(dir, "Acme", "<4"), delay, signal) {
			span = (span + delay) / 2 // the build was quicker than the one that was timed
			continue
		}
		stopped++
		if out := mustRun(t, build(dir, "Acme", "<4")); strings.Contains(out, "warning") {
			t.Errorf("round %d, after %v at %v:\n%s", round, signal, delay, out)
		}
		folders := []string{"dist", ".annals/records"}
		if stopped%len(starts) == 0 {
			folders = folders[:1] // that store also holds 4.0.0
		}
		for _, folder := range folders {
			if name := firstDifference(t, filepath.Join(clean, folder), filepath.Join(dir, folder)); name != "" {
				t.Fatalf("round %d, after %v at %v: %s/%s is not that of a clean build", round, signal, delay, folder, name)
			}
		}
	}
}

// stopAfter starts a command and signals it. It reports false if the command had finished by then.
func stopAfter(t *testing.T, command *exec.Cmd, delay time.Duration, signal syscall.Signal) bool {
	t.Helper()
	var out bytes.Buffer
	command.Stderr = &out
	check(t, command.Start())
	timer := time.AfterFunc(delay, func() { _ = command.Process.Signal(signal) }) // fails if it has finished
	defer timer.Stop()
	err := command.Wait()
	if code := command.ProcessState.ExitCode(); code > 0 && (code != exitFailure || !strings.Contains(out.String(), "annals: interrupted")) {
		t.Fatalf("%v:\n%s", err, &out)
	}
	return err != nil
}

// firstDifference returns a path at which two folders differ, or "".
func firstDifference(t *testing.T, a, b string) (found string) {
	t.Helper()
	for _, pair := range [][2]string{{a, b}, {b, a}} {
		check(t, fs.WalkDir(os.DirFS(pair[0]), ".", func(name string, _ fs.DirEntry, err error) error {
			// A folder reads as nothing on both sides.
			one, _ := os.ReadFile(filepath.Join(pair[0], name))
			other, _ := os.ReadFile(filepath.Join(pair[1], name))
			if _, missing := os.Stat(filepath.Join(pair[1], name)); missing != nil || !bytes.Equal(one, other) {
				found = name
			}
			return err
		}))
	}
	return found
}

func mustRun(t *testing.T, command *exec.Cmd) string {
	t.Helper()
	out, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %v\n%s", command.Args, err, out)
	}
	return string(out)
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
