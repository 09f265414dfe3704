package repo

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
	"sync"
)

// git runs git in a repository and its submodules. Each is named by its folder, from the top.
type git struct {
	ctx context.Context
	top string

	mu      sync.Mutex
	readers map[string]*blobReader
}

func (g *git) command(dir string, args ...string) *exec.Cmd {
	// A repository's own settings can name a file system monitor, which git would run.
	command := exec.CommandContext(g.ctx, "git", append([]string{"-c", "core.fsmonitor=false"}, args...)...)
	command.Dir = filepath.Join(g.top, dir)
	return command
}

func (g *git) run(dir string, args ...string) (string, error) {
	output, err := g.command(dir, args...).Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && len(exit.Stderr) > 0 {
		message, _, _ := strings.Cut(string(exit.Stderr), "\n")
		err = errors.New(strings.TrimPrefix(message, "fatal: "))
	}
	return strings.TrimSuffix(string(output), "\n"), err
}

func splitAtNUL(listed string) []string {
	return strings.FieldsFunc(listed, func(r rune) bool { return r == 0 })
}

// names runs a command that lists names with -z, and returns them from the top.
func (g *git) names(dir string, args ...string) ([]string, error) {
	listed, err := g.run(dir, args...)
	names := splitAtNUL(listed)
	for i, name := range names {
		names[i] = path.Join(dir, name)
	}
	return names, err
}

// The modes of the entries that are no plain files.
const (
	linkMode      = "120000"
	submoduleMode = "160000"
)

// entry is a line of ls-tree or of ls-files --stage.
type entry struct {
	name, mode string
	id         string // only from ls-tree
	repository string
}

func (g *git) entries(dir string, args ...string) ([]entry, error) {
	listed, err := g.run(dir, args...)
	var entries []entry
	for _, line := range splitAtNUL(listed) {
		about, name, _ := strings.Cut(line, "\t")
		if fields := strings.Fields(about); len(fields) == 3 {
			entries = append(entries, entry{name: path.Join(dir, name), mode: fields[0], id: fields[2], repository: dir})
		}
	}
	return entries, err
}

func (g *git) isCheckedOut(submodule string) bool {
	return isRepository(filepath.Join(g.top, submodule))
}

// changedSince returns the tracked files of one repository that differ from a commit's.
func (g *git) changedSince(dir, commit string) ([]string, error) {
	// To compare a file, git would run the filters that the repository's settings name.
	var args []string
	filters, _ := g.run(dir, "config", "-z", "--name-only", "--get-regexp", `^filter\.`) // it fails where there is none
	for _, setting := range splitAtNUL(filters) {
		args = append(args, "-c", setting+"=")
	}
	return g.names(dir, append(args, "diff", "--name-only", "-z", "--no-renames", "--no-ext-diff", "--ignore-submodules=dirty", commit, "--")...)
}

// blobReader is one git process that gives any number of files, since a committed SDK has thousands.
type blobReader struct {
	command   *exec.Cmd
	questions io.WriteCloser
	answers   *bufio.Reader
}

func (g *git) startReader(dir string) (*blobReader, error) {
	command := g.command(dir, "cat-file", "--batch")
	questions, inErr := command.StdinPipe()
	answers, outErr := command.StdoutPipe()
	if err := errors.Join(inErr, outErr); err != nil {
		return nil, err
	}
	return &blobReader{command, questions, bufio.NewReader(answers)}, command.Start()
}

func (g *git) blob(e entry) ([]byte, error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.readers[e.repository] == nil {
		started, err := g.startReader(e.repository)
		if err != nil {
			return nil, err
		}
		g.readers[e.repository] = started
	}
	r := g.readers[e.repository]
	if _, err := fmt.Fprintln(r.questions, e.id); err != nil {
		return nil, err
	}
	var size int
	header, _ := r.answers.ReadString('\n')
	if _, err := fmt.Sscanf(header, e.id+" blob %d", &size); err != nil {
		return nil, errors.New("git does not have the file; fetch the commit again")
	}
	if size > maxBytes {
		_, err := r.answers.Discard(size + 1)
		return nil, errors.Join(errTooLarge, err)
	}
	data := make([]byte, size+1) // a line break follows
	_, err := io.ReadFull(r.answers, data)
	return data[:size], err
}

func (g *git) close() {
	for _, r := range g.readers {
		r.questions.Close()
		_ = r.command.Wait() // each answer has had its own error
	}
}
