package source

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/annals-archive/annals/generator/internal/ingest/archive"
	"github.com/annals-archive/annals/generator/internal/text/redact"
)

// tool is a way to start npm or pip.
type tool struct {
	name    string
	command []string
	env     []string
	dir     string // empty for the current folder, so that a project's .npmrc applies
}

// run returns what the tool prints.
func (t tool) run(ctx context.Context, verb string, args ...string) ([]byte, error) {
	cmd := exec.CommandContext(ctx, t.command[0], slices.Concat(t.command[1:], []string{verb}, args)...)
	cmd.Dir = t.dir
	cmd.Env = append(cmd.Environ(), t.env...)
	cmd.WaitDelay = time.Second // a killed wrapper script leaves a child that holds the pipes open
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); err != nil {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		return nil, fmt.Errorf("%s %s failed (%w)%s", t.name, verb, err, excerpt(stderr.String()))
	}
	return stdout.Bytes(), nil
}

// chatter matches the lines that say nothing about a failure.
var chatter = regexp.MustCompile(`^(npm (error|ERR!)( \d+)?)?$|^npm (warn|WARN|notice)|^\[notice\]|experimental command|` +
	`A complete log|WARNING: Retrying|Note that you can also install|tarball, folder, http url`)

// excerpt returns the telling lines of a tool's output, without credentials, to end a message with.
func excerpt(output string) string {
	const mostLines, longestLine = 6, 300
	var lines []string
	for line := range strings.Lines(redact.Text(output, redact.EnvironmentSecrets()...)) {
		line = strings.TrimSpace(line)
		if len(line) > longestLine {
			line = strings.ToValidUTF8(line[:longestLine], "") + "…"
		}
		if !chatter.MatchString(line) {
			lines = append(lines, line)
		}
	}
	if len(lines) == 0 {
		return ""
	}
	if len(lines) > mostLines {
		lines = slices.Delete(lines, mostLines/2, len(lines)-mostLines/2) // npm gives the cause first, Python last
	}
	return ": " + strings.Join(lines, "; ")
}

// downloadWith has a tool download into a new, empty folder under dir, and returns the one file that it leaves.
func downloadWith(dir string, r Offer, download func(destination string) error) (path string, err error) {
	if err := validVersion(r.Version); err != nil {
		return "", err
	}
	if r.HeldBy != "" {
		return "", HeldBack{r.HeldBy}
	}
	destination, err := newDestination(dir)
	if err != nil {
		return "", err
	}
	defer func() {
		if err != nil {
			_ = os.RemoveAll(destination)
		}
	}()
	if err := download(destination); err != nil {
		return "", err
	}
	files, err := os.ReadDir(destination)
	if err != nil {
		return "", err
	}
	if len(files) != 1 {
		return "", fmt.Errorf("the download left %d files where one was expected", len(files))
	}
	path = filepath.Join(destination, files[0].Name())
	if err := checkDownload(path, r); err != nil {
		return "", err
	}
	return path, nil
}

// newDestination makes an empty folder under dir. Its path is absolute, so that no tool resolves it otherwise.
func newDestination(dir string) (string, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	return os.MkdirTemp(dir, "download-")
}

func checkDownload(path string, r Offer) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	if info.Size() > archive.MaxDownload {
		return tooLarge("download size", archive.MaxDownload)
	}
	return verify(path, r.Integrity)
}

func tooLarge(limit string, size int64) error {
	return fmt.Errorf("it is over the limit on %s (%d MiB)", limit, size>>20)
}
