package realpkg

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// Released has the commit of a release of Annals for each format of the store.
var Released = map[int]string{1: "7691618290e579c8cad802933d65b1e4a3c610e9", 2: "ebbccc8ee0cbea6ebc2241c14d5abc1bcbae12bc"}

// BuildReleased returns the path of the released binary that writes a format.
func BuildReleased(t testing.TB, format int) string {
	t.Helper()
	commit := Released[format]
	if exec.CommandContext(t.Context(), "git", "cat-file", "-e", commit).Run() != nil {
		t.Fatalf("this clone lacks the commit %s; run git fetch --unshallow", commit)
	}
	dir := t.TempDir()
	Run(t, strings.TrimSpace(Run(t, ".", "git", "rev-parse", "--show-toplevel")), "git", "archive", "-o", filepath.Join(dir, "source.tar"), commit)
	Run(t, dir, "tar", "-xf", "source.tar")
	return Build(t, dir)
}

// Build returns the path of the binary of Annals that a folder of source gives.
func Build(t testing.TB, source string) string {
	t.Helper()
	binary := filepath.Join(t.TempDir(), "annals.exe")
	Run(t, source, "go", "build", "-buildvcs=false", "-trimpath", "-o", binary, "./cmd/annals")
	return binary
}

// Run runs a program in a folder, and returns its output.
func Run(t testing.TB, dir, program string, args ...string) string {
	t.Helper()
	var stderr strings.Builder
	command := exec.CommandContext(t.Context(), program, args...)
	command.Dir, command.Stderr = dir, &stderr
	stdout, err := command.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", command, err, &stderr)
	}
	return string(stdout)
}
