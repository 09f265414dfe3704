package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/annals-archive/annals/generator"
)

// failOnError says that --fail-on was met.
type failOnError struct{ found, level string }

func (e failOnError) Error() string {
	return fmt.Sprintf("there are %s (--fail-on %s)", e.found, e.level)
}

func addRegistryFlag(command *cobra.Command, registry *string) {
	command.Flags().StringVar(registry, "registry", "", "ask the registry at this `URL` directly; auto is the one that npm or pip is configured with")
}

// userCache returns the folder for what diff and check have read, or "" for a user who has no place for one.
func userCache() string {
	dir, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(dir, "annals")
}

func newDiff() *cobra.Command {
	opts := generator.DiffOptions{Cache: userCache()}
	command := &cobra.Command{
		Use:   "diff OLD NEW",
		Short: "Compare two releases",
		Long: "Compare two releases. OLD and NEW are each an archive, an unpacked folder, a schema file,\n" +
			"npm:NAME@VERSION, pypi:NAME@VERSION or terraform:ADDRESS@VERSION, which runs that provider.\n" +
			"VERSION may be latest, or a range.",
		Example: "  annals diff npm:@pulumi/tls@4.11.4 npm:@pulumi/tls@5.0.1\n" +
			"  annals diff old.whl new.whl --stack stack.json --format markdown --fail-on breaking",
		Args: cobra.ExactArgs(2),
	}
	out := addOutputFlags(command, generator.Text, generator.Markdown, generator.JSON, generator.Patch)
	failOn := addChoice(command, "fail-on", "", "exit 3 on a change of this severity or worse, and 1 if the API was not wholly read",
		"breaking", "notice")
	command.Flags().StringSliceVar(&opts.Only, "only", nil, "only the resource or function with this `token` or name (repeatable)")
	command.Flags().StringArrayVar(&opts.Stacks, "stack", nil, "judge the changes for the stack in this `file` from 'pulumi stack export'; - is stdin (repeatable)")
	command.Flags().StringVar(&opts.Provider, "provider", "", "the `name` of the provider to read from Terraform schemas that have several")
	addRegistryFlag(command, &opts.Registry)
	command.RunE = func(command *cobra.Command, args []string) error {
		if out.format() == generator.Patch && (len(opts.Only) > 0 || len(opts.Stacks) > 0) {
			return flagError{errors.New("a patch is of the whole package; leave out --only and --stack, or choose another --format")}
		}
		opts.Old, opts.New, opts.Progress = args[0], args[1], newProgress(os.Stderr).show
		// An empty name, as from a variable that is not set, has always meant no stack.
		opts.Stacks, opts.Stdin = slices.DeleteFunc(opts.Stacks, func(name string) bool { return name == "" }), os.Stdin
		comparison, err := generator.Diff(command.Context(), opts)
		if err == nil {
			err = out.write(comparison.Write)
		}
		switch {
		case err != nil || failOn.value == "":
			return err
		case comparison.Breaking():
			return failOnError{"breaking changes", failOn.value}
		case failOn.value == "notice" && comparison.Notices():
			return failOnError{"notices", failOn.value}
		case !comparison.Complete():
			return fmt.Errorf("coverage is %s, so a breaking change may have been missed (--fail-on %s)", comparison.Report.Coverage, failOn.value)
		}
		return nil
	}
	return command
}
