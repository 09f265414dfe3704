//go:build unix

// Bench measures Annals on real releases, beside the tools that people use today, and prints the table of
// docs/performance.md. It needs npm, pip, git, gzip, tar and unzip, and a machine with nothing else to do.
//
//	go run ./generator/internal/testkit/bench [-runs 5] [-long] [-history] [-others] [-modules] [-terraform] [-again] [-examples FOLDER] [-repo FOLDER [-upstream FOLDER]]
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"runtime"
)

// theSet is ten releases of gcp that npm and PyPI both serve widely.
var theSet = []string{"9.29.0", "9.30.0", "9.32.1", "9.33.0", "9.34.0", "9.35.0", "9.35.1", "9.36.0", "9.36.1", "9.37.0"}

// bench is one run of the benchmark.
type bench struct {
	dir    string // downloads are kept here between runs
	runs   int
	annals string
	// repo and upstream are clones from which the set or the long history gets its notes; empty for none.
	repo, upstream string
}

func main() {
	log.SetFlags(0)
	b := &bench{}
	flag.StringVar(&b.dir, "dir", filepath.Join(must(os.UserCacheDir()), "annals-bench"), "the `folder` for downloads and output")
	flag.IntVar(&b.runs, "runs", 5, "how many runs each median is of")
	long := flag.Bool("long", false, "also build two releases of azure-native")
	history := flag.Bool("history", false, "measure every stable release of aws instead")
	others := flag.Bool("others", false, "measure search in Chromium, and count npm's processes, instead")
	modules := flag.Bool("modules", false, "measure annals check on Terraform modules instead; it needs micromamba")
	schemas := flag.Bool("terraform", false, "measure 20 releases of Terraform's google instead; it needs micromamba")
	again := flag.Bool("again", false, "measure a second annals check instead")
	flag.StringVar(&b.repo, "repo", "", "the `folder` of a clone of the provider's repository, to have notes")
	flag.StringVar(&b.upstream, "upstream", "", "likewise, the `folder` of the Terraform provider's")
	examples := flag.String("examples", "", "measure annals check instead, on the clone of pulumi/examples in this `folder`")
	flag.Parse()
	b.dir = must(filepath.Abs(b.dir))
	b.annals = filepath.Join(b.dir, "annals")
	run("go", "build", "-o", b.annals, "github.com/annals-archive/annals/cmd/annals")

	fmt.Printf("%s/%s, %d cores, %s; medians of %d runs\n\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version(), b.runs)
	fmt.Println("| measure | figure | target | |\n| --- | --- | --- | --- |")
	switch {
	case *examples != "":
		b.programs(*examples)
	case *modules:
		b.modules()
	case *schemas:
		b.schemas()
	case *again:
		b.checkAgain()
	case *history:
		b.longHistory()
	case *others:
		search()
		npmProcesses()
	default:
		b.tarballs()
		b.wheels()
		if *long {
			b.azure()
		}
	}
}

// afresh runs Annals with nothing in the user's cache, and returns the most memory that it held.
func (b *bench) afresh(args ...string) int64 {
	emptied(b.userCache())
	return b.again(args...)
}

// again is afresh with the cache as the last run left it.
func (b *bench) again(args ...string) int64 {
	return run(append([]string{"env", "XDG_CACHE_HOME=" + b.userCache(), b.annals}, args...)...)
}

func (b *bench) userCache() string { return filepath.Join(b.dir, "user-cache") }

// A benchmark that cannot go on has nothing to save, so errors end it where they arise.
func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func note(measure, figure string) { fmt.Printf("| %s | %s | | |\n", measure, figure) }

func judge(measure, figure, target string, met bool) {
	verdict := "met"
	if !met {
		verdict = "**missed**"
	}
	fmt.Printf("| %s | %s | %s | %s |\n", measure, figure, target, verdict)
}

// relative judges a time as a multiple of another.
func relative(measure string, took, other, limit float64, otherName string) {
	judge(measure, fmt.Sprintf("%.2f s, %.2f ×", took, took/other), fmt.Sprintf("%g × %s", limit, otherName), took <= limit*other)
}

func size(measure string, bytes, limit int64) {
	judge(measure, megabytes(bytes), megabytes(limit), bytes <= limit)
}

func megabytes(bytes int64) string {
	if bytes >= 100e6 {
		return fmt.Sprintf("%.0f MB", float64(bytes)/1e6)
	}
	return fmt.Sprintf("%.1f MB", float64(bytes)/1e6)
}

func seconds(took float64) string { return fmt.Sprintf("%.2f s", took) }
