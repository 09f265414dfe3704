// Annals builds a static changelog archive of Pulumi providers, and compares their releases.
//
// This package has the flags, the progress, the printing and the exit codes; package generator does the work.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/annals-archive/annals/generator"
)

// version is set by the linker in a release.
var version string

// The exit codes, which scripts rely on.
const (
	exitFailure = 1
	exitUsage   = 2
	exitFailOn  = 3
)

func main() {
	paceCollector()
	os.Exit(run())
}

func run() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends the process at once, which loses nothing either

	root := newRoot()
	accepted := false // cobra found nothing wrong with the command line
	root.PersistentPreRun = func(*cobra.Command, []string) { accepted = true }
	command, err := root.ExecuteContextC(ctx)
	switch {
	case err == nil:
		return 0
	case ctx.Err() != nil:
		fmt.Fprintln(os.Stderr, "annals: interrupted; the next run goes on from here")
		return exitFailure
	}
	fmt.Fprintln(os.Stderr, "annals:", generator.Printable(err.Error()))
	switch {
	case !accepted || errors.As(err, new(flagError)):
		fmt.Fprintf(os.Stderr, "Run '%s --help' for usage.\n", command.CommandPath())
		return exitUsage
	case errors.Is(err, generator.ErrUsage):
		return exitUsage
	case errors.As(err, new(failOnError)):
		return exitFailOn
	}
	return exitFailure
}

// flagError is a fault of the command line that cobra cannot see.
type flagError struct{ error }

func newRoot() *cobra.Command {
	root := &cobra.Command{
		Use:   "annals",
		Short: "A changelog archive for Pulumi and Terraform providers",
		Long: "Annals reads the API out of each published release of a provider, and tells what changed,\n" +
			"when, and whether it breaks you: as a static site, or for one upgrade on the command line.",
		Version:       currentVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.AddCommand(newInit(), newBuild(), newSync(), newServe(), newDiff(), newCheck(), newHistory())
	return root
}

func currentVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
