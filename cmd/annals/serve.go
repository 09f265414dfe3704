package main

import (
	"fmt"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/annals-archive/annals/generator"
)

func newServe() *cobra.Command {
	var opts generator.ServeOptions
	command := &cobra.Command{
		Use:   "serve",
		Short: "Build the site, serve it, and rebuild it as you edit",
		Long: "Build the site and serve it on this machine. When the configuration, the Markdown, an image, the theme or a\n" +
			"dir: folder changes, the site is rebuilt and the browser reloads. Only a new configuration fetches anything.",
		Example: "  annals serve\n  annals serve --offline --port 8080",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			progress := newProgress(os.Stderr)
			defer progress.finish()
			opts.Progress = progress.show
			opts.Built = func(summary *generator.Summary, took time.Duration, err error) {
				progress.finish()
				if summary != nil {
					printSummary("Built", summary, took)
				}
				if err != nil {
					fmt.Fprintln(os.Stderr, "annals:", generator.Printable(err.Error()))
				}
			}
			opts.Serving = func(url string) { fmt.Println("Serving at", url, "(Ctrl-C stops)") }
			return generator.Serve(command.Context(), opts)
		},
	}
	addSiteFlags(command, &opts.Options)
	flags := command.Flags()
	flags.StringVar(&opts.Host, "host", generator.DefaultHost, "the `address` to listen on; any but loopback lets other machines read the site")
	flags.Uint16VarP(&opts.Port, "port", "p", 8000, "the `port` to listen on; 0 takes any that is free")
	return command
}
