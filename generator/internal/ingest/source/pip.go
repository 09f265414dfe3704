package source

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/annals-archive/annals/generator/internal/text/redact"
)

// pipTool asks the pip on PATH.
type pipTool struct {
	name  string
	group *Group
}

var availableVersions = regexp.MustCompile(`(?m)^Available versions: (.+)$`)

func findPip() (tool, error) {
	env := []string{
		"PIP_QUIET=0",      // which would silence the answer
		"PYTHONSAFEPATH=1", // or `python -m` would prefer a pip.py in the current folder
		// These say what may be installed, and where. Annals installs nothing, and its own settings choose the versions.
		"PIP_REQUIRE_VIRTUALENV=0", "PIP_REQUIRE_HASHES=0", "PIP_CONSTRAINT=" + os.DevNull,
		"PIP_ONLY_FINAL=:none:", "PIP_ALL_RELEASES=:none:",
	}
	for _, command := range [][]string{{"pip"}, {"pip3"}, {"python3", "-m", "pip"}, {"python", "-m", "pip"}} {
		if path, err := exec.LookPath(command[0]); err == nil {
			return tool{name: "pip", command: append([]string{path}, command[1:]...), env: env}, nil
		}
	}
	return tool{}, errors.New("pip is not on PATH; " + getPip)
}

const getPip = "install Python with pip 21.2 or later, " + orNameRegistry

// run returns pip's output and its log. That is read from a file, since pip is slow to print a thousand lines.
func (pipTool) run(ctx context.Context, verb string, args ...string) ([]byte, pipLog, error) {
	pip, err := findPip()
	if err != nil {
		return nil, "", err
	}
	private, err := os.MkdirTemp("", "annals-pip-")
	if err != nil {
		return nil, "", err
	}
	defer os.RemoveAll(private)
	logPath := filepath.Join(private, "log")
	args = append(args, "--ignore-requires-python", "--disable-pip-version-check", "--no-input", "--no-color", "--log", logPath)
	output, err := pip.run(ctx, verb, args...)
	if err != nil && (strings.Contains(err.Error(), "No module named") || strings.Contains(err.Error(), "unknown command")) {
		err = fmt.Errorf("%w; %s", err, getPip)
	}
	log, _ := os.ReadFile(logPath)
	return output, pipLog(log), err
}

// List takes the releases from pip's log. Should a later pip word that otherwise, its answer still gives a part of them.
func (p pipTool) List(ctx context.Context) (Listing, error) {
	defer p.group.await("pip to list %s", p.name)()
	output, log, err := p.run(ctx, "index", "versions", p.name, "--pre")
	listing := Listing{Releases: log.releases(p.name)}
	if failure := log.indexFailure(); failure != nil && ctx.Err() == nil {
		err = failure
	} else if foundNothing(err) && len(listing.Releases) > 0 {
		return listing, nil // all are yanked or held back
	}
	if err != nil {
		return Listing{}, fmt.Errorf("listing %s: %w", p.name, err)
	}
	match := availableVersions.FindSubmatch(output)
	if match == nil {
		return Listing{}, fmt.Errorf("listing %s: pip index printed no list of versions%s", p.name, excerpt(string(output)))
	}
	logged := listing.Releases
	listing.Partial = len(logged) == 0
	for v := range strings.SplitSeq(string(match[1]), ",") {
		v = strings.TrimSpace(v)
		if _, found := findVersion(logged, v); !found { // it has only a file of an obsolete form, unless the log said nothing
			listing.Releases = append(listing.Releases, Offer{Version: v, NoWheel: !listing.Partial})
		}
	}
	listing.Releases = inVersionOrder(listing.Releases)
	return listing, nil
}

func foundNothing(err error) bool {
	return err != nil && strings.Contains(err.Error(), "No matching distribution")
}

// Fetch takes wheels only: pip builds an sdist even to download it. pip checks the index's hash itself.
func (p pipTool) Fetch(ctx context.Context, r Offer, dir string) (string, error) {
	path, err := downloadWith(dir, r, func(destination string) error {
		if r.NoWheel {
			return errOnlySdist
		}
		defer p.group.await("pip to download %s %s", p.name, r.Version)()
		_, log, err := p.run(ctx, "download", p.name+"=="+r.Version, "--no-deps", "--only-binary=:all:",
			"--progress-bar=off", "--dest", destination)
		if err == nil {
			return checkWheel(p.name, r.Version, destination)
		}
		if !foundNothing(err) {
			return err
		}
		if failure := log.indexFailure(); failure != nil {
			return failure
		}
		switch seen, _ := findVersion(log.releases(p.name), r.Version); {
		case seen.HeldBy != "":
			return HeldBack{seen.HeldBy}
		case seen.NoWheel:
			return errOnlySdist
		}
		return err
	})
	if err != nil {
		return "", fmt.Errorf("downloading %s %s: %w", p.name, redact.Text(r.Version), err)
	}
	return path, nil
}

// errOnlySdist is worded for diff and check. A sync gathers such releases into one warning of its own.
var errOnlySdist = fmt.Errorf("%w, and would run an sdist's code to download it; add --registry auto, which reads sdists", ErrNoWheel)

// checkWheel makes sure that pip took the version asked for: ==1.0 also matches 1.0+local.
func checkWheel(project, version, destination string) error {
	files, err := os.ReadDir(destination)
	for _, file := range files {
		if v, _ := parseFileName(project, file.Name()); !sameVersion(v, version) {
			return fmt.Errorf("pip chose %q instead; to get that very version, use `registry: auto` or --registry auto", file.Name())
		}
	}
	return err
}
