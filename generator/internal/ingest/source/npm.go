package source

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/annals-archive/annals/generator/internal/text/redact"
)

// npmTool asks the npm on PATH.
type npmTool struct {
	name  string
	group *Group
	dir   string // to run in; empty for the current folder
}

// everyStable is a range. It is not "*" or ">=0.0.0", which swallow the other terms of a union.
const everyStable = ">=0.0.0-0"

var (
	prereleaseOf = regexp.MustCompile(`^v?(\d+\.\d+\.\d+)-`)
	fullSemver   = regexp.MustCompile(`^v?\d+\.\d+\.\d+`)
)

func (n npmTool) run(ctx context.Context, verb string, args ...string) ([]byte, error) {
	path, err := exec.LookPath("npm")
	if err != nil {
		return nil, errors.New("npm is not on PATH; install Node.js, " + orNameRegistry)
	}
	// --force gets past the devEngines of a project that is managed by pnpm or Yarn. These commands install nothing, and
	// it turns off none of their checks.
	always := []string{"--loglevel=error", "--color=false", "--update-notifier=false", "--force"}
	return tool{name: "npm", command: []string{path}, dir: n.dir}.run(ctx, verb, append(always, args...)...)
}

// List makes two calls. npm repeats package-wide fields for every version that matches, so a single call would print
// the dates a thousand times over; and no range takes in prereleases until their numbers are known.
func (n npmTool) List(ctx context.Context) (Listing, error) {
	defer n.group.await("npm to list %s", n.name)()
	// `npm view` ignores a cool-down. If the settings cannot be read, `npm pack` still keeps to it.
	var coolDown coolDown
	var reading sync.WaitGroup
	reading.Go(func() { coolDown, _ = n.coolDown(ctx) })
	listing, err := n.list(ctx)
	reading.Wait()
	coolDown.apply(listing.Releases)
	if err != nil {
		return Listing{}, fmt.Errorf("listing %s: %w", n.name, err)
	}
	return listing, nil
}

func (n npmTool) list(ctx context.Context) (Listing, error) {
	p, versions, err := n.overview(ctx)
	if err != nil {
		return Listing{}, err
	}
	type row struct {
		Version    string
		Deprecated any
		Integrity  looseString `json:"dist.integrity"`
		Shasum     looseString `json:"dist.shasum"`
	}
	details := map[string]manifest{}
	for _, versionRange := range rangesCovering(versions) {
		rows, err := view[row](ctx, n, versionRange, "version", "deprecated", "dist.integrity", "dist.shasum")
		if err != nil {
			return Listing{}, err
		}
		for _, r := range rows {
			details[bareVersion(r.Version)] = manifest{r.Deprecated, dist{Integrity: r.Integrity, Shasum: r.Shasum}}
		}
	}
	p.Versions = map[string]manifest{}
	for _, v := range versions {
		detail, found := details[bareVersion(v)]
		if !found {
			return Listing{}, fmt.Errorf("npm lists version %q but gives no details of it; try again", redact.Text(v))
		}
		p.Versions[v] = detail
	}
	return p.listing()
}

// bareVersion drops what a manifest's version may have and its key in the packument may not.
func bareVersion(text string) string {
	text, _, _ = strings.Cut(strings.TrimPrefix(text, "v"), "+")
	return text
}

// overview returns a package's dates and tags, and its versions' numbers.
func (n npmTool) overview(ctx context.Context) (packument, []string, error) {
	type row struct {
		packument
		Versions oneOrMany[string] `json:"versions"`
	}
	// npm prints nothing for a package without a latest tag, and fails where a mirror withholds the tagged version.
	for _, selector := range []string{"latest", anyOf([]string{everyStable})} {
		rows, err := view[row](ctx, n, selector, "versions", "time", "dist-tags")
		if err != nil && !strings.Contains(err.Error(), "No match found for version") {
			return packument{}, nil, err
		}
		if len(rows) > 0 && len(rows[0].Versions) > 0 {
			return rows[0].packument, rows[0].Versions, nil
		}
	}
	return packument{}, nil, errNoReleases
}

// view returns a row for each version that matches. It asks for the name too, as npm unwraps a lone field.
func view[Row any](ctx context.Context, n npmTool, selector string, fields ...string) ([]Row, error) {
	output, err := n.run(ctx, "view", append([]string{"--json", n.name + "@" + selector, "name"}, fields...)...)
	if err != nil || len(bytes.TrimSpace(output)) == 0 {
		return nil, err
	}
	var rows oneOrMany[Row]
	if err := json.Unmarshal(output, &rows); err != nil {
		return nil, fmt.Errorf("npm view did not print the JSON that was expected: %w", err)
	}
	return rows, nil
}

// rangesCovering returns ranges that between them match every one of versions. A prerelease matches only a term
// with its own three numbers. A range has as many terms as fit on a Windows command line.
func rangesCovering(versions []string) []string {
	const mostTerms = 400
	terms := []string{everyStable}
	for _, v := range versions {
		if match := prereleaseOf.FindStringSubmatch(v); match != nil {
			terms = append(terms, ">="+match[1]+"-0")
		}
	}
	slices.Sort(terms)
	var ranges []string
	for chunk := range slices.Chunk(slices.Compact(terms), mostTerms) {
		ranges = append(ranges, anyOf(chunk))
	}
	return ranges
}

// anyOf joins ranges. The result always has a space, which gets it quoted on Windows, where npm is a batch file
// and a bare > would redirect.
func anyOf(terms []string) string {
	return strings.Replace(strings.Join(terms, " || "), ">=", ">= ", 1)
}

func (n npmTool) Fetch(ctx context.Context, r Offer, dir string) (string, error) {
	path, err := downloadWith(dir, r, func(destination string) error {
		if !fullSemver.MatchString(r.Version) {
			return errors.New("npm would take that for a range; write all three numbers, such as 1.2.0")
		}
		err := n.pack(ctx, destination, r.Version)
		if err != nil && r.unlisted == nil && strings.Contains(err.Error(), "with a date before") {
			return HeldBack{"npm's before or min-release-age"}
		}
		return err
	})
	if err != nil {
		return "", fmt.Errorf("downloading %s@%s: %w", n.name, redact.Text(r.Version), err)
	}
	return path, nil
}

func (n npmTool) pack(ctx context.Context, destination string, versions ...string) error {
	awaited := versions[0]
	if len(versions) > 1 {
		awaited += " to " + versions[len(versions)-1]
	}
	defer n.group.await("npm to download %s %s", n.name, awaited)()
	args := []string{"--ignore-scripts", "--dry-run=false", "--pack-destination", destination}
	for _, v := range versions {
		args = append(args, n.name+"@"+v)
	}
	_, err := n.run(ctx, "pack", args...)
	return err
}

// oneOrMany decodes a list that npm prints without its brackets when it has one item.
type oneOrMany[T any] []T

func (list *oneOrMany[T]) UnmarshalJSON(data []byte) error {
	if data[0] == '[' {
		return json.Unmarshal(data, (*[]T)(list))
	}
	*list = make([]T, 1)
	return json.Unmarshal(data, &(*list)[0])
}
