package upstream

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"
)

// git starts git on one repository.
type git struct {
	args []string // before the subcommand
	env  []string
	// scrub takes logins out of what git prints.
	scrub func(string) string
}

// inertSettings keep git from running or tidying anything, whatever the repository and the user have configured.
var inertSettings = []string{
	"--no-replace-objects",
	"-c", "core.hooksPath=" + os.DevNull,
	"-c", "core.fsmonitor=false",
	"-c", "gc.auto=0",
	"-c", "maintenance.auto=false",
	"-c", "credential.interactive=false",
}

// inertEnvironment leaves git the logins that need no person, and no way to reach another machine. Without the
// latter, reading a file that a partial clone lacks would fetch it from the address in that clone's settings.
var inertEnvironment = []string{
	"GIT_TERMINAL_PROMPT=0", "GIT_ASKPASS=", "GCM_INTERACTIVE=never",
	"SSH_ASKPASS=false", "SSH_ASKPASS_REQUIRE=force",
	"GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=none",
	"GIT_OPTIONAL_LOCKS=0", "LC_ALL=C",
}

// otherRepository lists the variables by which a git hook that runs Annals would point git at its own repository.
var otherRepository = []string{
	"GIT_DIR", "GIT_COMMON_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_NAMESPACE", "GIT_SHALLOW_FILE",
	"GIT_OBJECT_DIRECTORY", "GIT_ALTERNATE_OBJECT_DIRECTORIES", "GIT_QUARANTINE_PATH",
	"GIT_DEFAULT_HASH", // git refuses to complete a clone that has another
}

// with returns a git that has more variables, which win over the earlier ones.
func (g git) with(env ...string) git {
	g.env = slices.Concat(g.env, env)
	return g
}

func (g git) command(ctx context.Context, args ...string) *exec.Cmd {
	inherited := slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains(otherRepository, name)
	})
	cmd := exec.CommandContext(ctx, "git", slices.Concat(inertSettings, g.args, args)...)
	cmd.Env = slices.Concat(inherited, inertEnvironment, g.env)
	cmd.WaitDelay = time.Second // a killed git leaves a helper that holds the pipes open
	return cmd
}

// run gives git some lines of input, and returns the lines that it prints.
func (g git) run(ctx context.Context, input []string, args ...string) ([]string, error) {
	cmd := g.command(ctx, args...)
	if len(input) > 0 {
		cmd.Stdin = strings.NewReader(strings.Join(input, "\n") + "\n")
	}
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	output, err := cmd.Output()
	if err != nil {
		return nil, g.failure(args[0], err, stderr.String())
	}
	return strings.FieldsFunc(string(output), func(r rune) bool { return r == '\n' }), nil
}

var errNoGit = errors.New("git is not on the PATH; install it")

// failure words a failed command by the first lines that it printed, which hold the cause.
func (g git) failure(subcommand string, err error, stderr string) error {
	const mostLines = 3
	if errors.Is(err, exec.ErrNotFound) {
		return errNoGit
	}
	var lines []string
	for line := range strings.Lines(g.scrub(stderr)) {
		line = strings.TrimSpace(strings.TrimPrefix(line, "fatal: "))
		if line != "" && !strings.HasPrefix(line, "hint:") && len(lines) < mostLines {
			lines = append(lines, line)
		}
	}
	if len(lines) == 0 {
		return fmt.Errorf("git %s failed: %w", subcommand, err)
	}
	return fmt.Errorf("git %s failed: %s", subcommand, strings.Join(lines, "; "))
}
