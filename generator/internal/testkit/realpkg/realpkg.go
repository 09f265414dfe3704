//go:build real

// Package realpkg gives the real-package suite its downloads. It asks npm, pip and micromamba by name, and keeps what they
// fetch in the user's cache folder, or in $ANNALS_TEST_PACKAGES.
package realpkg

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// NPM returns the path of a release's tarball.
func NPM(t testing.TB, name, version string) string {
	t.Helper()
	return download(t, "npm", name, version, "npm", "pack", "--silent", "--ignore-scripts", name+"@"+version)
}

// Wheel returns the path of a release's wheel.
func Wheel(t testing.TB, name, version string) string {
	t.Helper()
	return download(t, "pypi", name, version,
		"pip", "download", "--quiet", "--no-deps", "--only-binary=:all:", "--ignore-requires-python", name+"=="+version)
}

func download(t testing.TB, ecosystem, name, version string, command ...string) string {
	t.Helper()
	parent := filepath.Join(root(t), ecosystem, strings.ReplaceAll(name, "/", "-"))
	dir := filepath.Join(parent, version)
	if _, err := os.Stat(dir); err != nil {
		fetch(t, parent, dir, command)
	}
	entries, err := os.ReadDir(dir)
	if err != nil || len(entries) != 1 {
		t.Fatalf("%s should hold one download, has %d (%v); delete it", dir, len(entries), err)
	}
	return filepath.Join(dir, entries[0].Name())
}

// fetch renames a finished download into place, because the tests of several packages run at once.
func fetch(t testing.TB, parent, dir string, command []string) {
	t.Helper()
	if err := os.MkdirAll(parent, 0o755); err != nil {
		t.Fatal(err)
	}
	scratch, err := os.MkdirTemp(parent, ".download")
	if err != nil {
		t.Fatal(err)
	}
	defer os.RemoveAll(scratch)
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Dir = scratch
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", strings.Join(command, " "), err, output)
	}
	_ = os.Rename(scratch, dir) // fails if another test was quicker; the caller checks the folder
}

func root(t testing.TB) string {
	t.Helper()
	if dir := os.Getenv("ANNALS_TEST_PACKAGES"); dir != "" {
		return dir
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		t.Fatalf("%v; set ANNALS_TEST_PACKAGES to a folder for downloads", err)
	}
	return filepath.Join(cache, "annals-test-packages")
}

// Conda returns the folder into which a package of conda-forge is installed, without its dependencies.
func Conda(t testing.TB, name, version string) string {
	t.Helper()
	return download(t, "conda", name, version,
		"micromamba", "create", "--quiet", "--yes", "--no-deps", "--prefix", "./prefix", "--channel", "conda-forge", name+"=="+version)
}
