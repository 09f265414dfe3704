package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/annals-archive/annals/generator"
)

func newCheck() *cobra.Command {
	opts := generator.CheckOptions{Cache: userCache()}
	command := &cobra.Command{
		Use:   "check [DIR]",
		Short: "Find the lines of your programs that an upgrade touches",
		Long: "Find the lines of the TypeScript, JavaScript and Python programs under DIR that an upgrade of their providers\n" +
			"touches: from the versions in their lock files to the latest, or with --base, from the versions at a git\n" +
			"revision to those in the working tree. Nothing is installed or run.",
		Example: "  annals check\n" +
			"  annals check infra --base origin/main --format markdown --fail-on breaking\n" +
			"  annals check --from npm:@pulumi/aws@6.83.0 --to npm:@pulumi/aws@7.0.0",
		Args: cobra.MaximumNArgs(1),
	}
	out := addOutputFlags(command, generator.Text, generator.Markdown, generator.JSON, generator.SARIF)
	failOn := addChoice(command, "fail-on", "", "exit 3 on a finding this grave or worse, and 1 if something was not checked",
		"breaking", "review", "notice")
	flags := command.Flags()
	flags.StringVar(&opts.Base, "base", "", "check the upgrades made since this git `revision`")
	flags.StringArrayVar(&opts.From, "from", nil, "check an upgrade from this `release`, written as for diff (repeatable)")
	flags.StringArrayVar(&opts.To, "to", nil, "to this `release`; alone, from the version in the lock files (repeatable)")
	flags.StringArrayVar(&opts.Only, "only", nil, "check only this `package`, or the provider of this name (repeatable)")
	flags.StringVar(&opts.Site, "site", "", "link findings to the archive at this `URL`")
	flags.StringVarP(&opts.Config, "config", "c", "", "use the archive that this `file` configures")
	flags.StringVar(&opts.Store, "store", "", "the `folder` of that archive's store (default \""+generator.DefaultStore+"\")")
	addRegistryFlag(command, &opts.Registry)
	command.Flags().BoolVar(&opts.RunProviders, "run-providers", false, "install and run the Terraform providers that are not archived, to have their schemas")
	command.RunE = func(command *cobra.Command, args []string) error {
		if flags.Changed("base") && opts.Base == "" { // as from a variable that is not set
			return flagError{errors.New("--base is empty; give a git revision, such as origin/main")}
		}
		if len(args) > 0 {
			opts.Dir = args[0]
		}
		spareMemory()
		opts.Progress = newProgress(os.Stderr).show
		checked, failures := generator.Check(command.Context(), opts)
		if checked == nil {
			return failures
		}
		if err := out.write(checked.Write); err != nil {
			return err
		}
		return errors.Join(failures, checkFailOn(checked.Report, failOn.value))
	}
	return command
}

// checkLevels are those of --fail-on. Each includes the ones before it.
var checkLevels = []struct {
	name    string
	verdict generator.Verdict
	found   string
}{
	{"breaking", generator.Breaks, "lines that break"},
	{"review", generator.Review, "lines to review"},
	{"notice", generator.Changes, "lines whose effect changes"},
}

func checkFailOn(report *generator.CheckReport, chosen string) error {
	if chosen == "" {
		return nil
	}
	for _, level := range checkLevels {
		if report.Count(level.verdict) > 0 {
			return failOnError{level.found, chosen}
		}
		if level.name == chosen {
			break
		}
	}
	if !report.Complete() {
		return fmt.Errorf("not everything was checked, so a line that breaks may have been missed (--fail-on %s)", chosen)
	}
	return nil
}
