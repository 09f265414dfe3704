package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/annals-archive/annals/generator"
)

func newBuild() *cobra.Command {
	var opts generator.Options
	command := &cobra.Command{
		Use:     "build",
		Short:   "Fetch new releases and write the site",
		Example: "  annals build\n  annals build --offline --zip changelog.zip",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			summary, err := summarise(command.Context(), "Built", generator.Build, opts)
			if summary != nil {
				fmt.Println("Open", filepath.Join(opts.Output, "index.html"))
			}
			return err
		},
	}
	addSiteFlags(command, &opts)
	command.Flags().StringVar(&opts.Zip, "zip", "", "also write the site to this zip `file`, to browse offline")
	command.Flags().BoolVar(&opts.NoRecords, "no-records", false, "leave the records out of the site, whatever publish_records says")
	addRestoreFlag(command, &opts)
	return command
}

func newSync() *cobra.Command {
	var opts generator.Options
	command := &cobra.Command{
		Use:     "sync",
		Short:   "Fetch new releases into the store, and write no site",
		Example: "  annals sync --provider gcp",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			_, err := summarise(command.Context(), "Synced", generator.Sync, opts)
			return err
		},
	}
	addFetchFlags(command, &opts)
	addRestoreFlag(command, &opts)
	return command
}

func addRestoreFlag(command *cobra.Command, opts *generator.Options) {
	command.Flags().StringVar(&opts.Restore, "restore", "", "first fetch the records that the site at this `URL` has and the store lacks")
	// A script's unset variable must not pass for a site with nothing to restore.
	command.PreRunE = func(command *cobra.Command, _ []string) error {
		if command.Flags().Changed("restore") && opts.Restore == "" {
			return fmt.Errorf("%w: --restore is empty; give the address of the published site", generator.ErrUsage)
		}
		return nil
	}
}

// summarise runs work with its progress shown, and prints what it came to.
func summarise(ctx context.Context, verb string, work func(context.Context, generator.Options) (*generator.Summary, error),
	opts generator.Options,
) (*generator.Summary, error) {
	start := time.Now()
	progress := newProgress(os.Stderr)
	opts.Progress = progress.show
	summary, err := work(ctx, opts)
	progress.finish()
	if summary != nil {
		printSummary(verb, summary, time.Since(start))
	}
	return summary, err
}

func printSummary(verb string, summary *generator.Summary, took time.Duration) {
	first, rest, _ := strings.Cut(summary.String()+"\n", "\n")
	fmt.Printf("%s %s in %.1f s\n%s", verb, first, took.Seconds(), rest)
}

// addStoreFlags adds the flags of every command that reads a site's store.
func addStoreFlags(command *cobra.Command, opts *generator.Options) {
	flags := command.Flags()
	flags.StringVarP(&opts.Config, "config", "c", generator.DefaultConfig, "the `file` that lists the providers")
	flags.StringVar(&opts.Store, "store", generator.DefaultStore, "the `folder` of what is kept between builds")
	cobra.CheckErr(command.MarkFlagFilename("config", "yaml", "yml"))
	cobra.CheckErr(command.MarkFlagDirname("store"))
}

// addFetchFlags adds the flags of every command that fills the store.
func addFetchFlags(command *cobra.Command, opts *generator.Options) {
	addStoreFlags(command, opts)
	flags := command.Flags()
	flags.BoolVar(&opts.Offline, "offline", false, "fetch nothing; use the store and local folders")
	flags.StringSliceVar(&opts.Providers, "provider", nil, "fetch only the provider with this `name` (repeatable)")
}

// addSiteFlags adds the flags of every command that writes the site.
func addSiteFlags(command *cobra.Command, opts *generator.Options) {
	addFetchFlags(command, opts)
	flags := command.Flags()
	flags.StringVarP(&opts.Output, "output", "o", generator.DefaultOutput, "the `folder` to write the site to")
	flags.StringVar(&opts.BaseURL, "base-url", "", "the `URL` at which the site is published, in place of base_url")
	cobra.CheckErr(command.MarkFlagDirname("output"))
}
