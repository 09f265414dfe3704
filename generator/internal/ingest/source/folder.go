package source

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/annals-archive/annals/generator/internal/ingest/archive"
	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
	"github.com/annals-archive/annals/generator/internal/parallel"
	"github.com/annals-archive/annals/generator/internal/store/cache"
)

// folder has a release in each of its archives, schemas and subfolders.
type folder struct {
	path  string
	cache cache.Folder
	now   func() time.Time
}

var releaseFile = regexp.MustCompile(`(?i)\.(tgz|tar|tar\.gz|whl|zip|(json|ya?ml)(\.gz)?)$`)

// item is one of the folder's entries, as far as it was understood.
type item struct {
	memo
	name string
	err  error
}

func (f *folder) List(ctx context.Context) (Listing, error) {
	items, err := f.survey(ctx)
	if err != nil {
		return Listing{}, err
	}
	var (
		listing  Listing
		releases []item
	)
	for _, it := range items {
		switch {
		case it.err != nil:
			listing.Problems = append(listing.Problems, it.err)
		case it.Digest != "":
			releases = append(releases, it)
		}
	}
	releases, strangers, err := f.onePackage(releases)
	if err != nil {
		return Listing{}, err
	}
	listing.Problems = append(listing.Problems, strangers...)
	for _, group := range groupByVersion(releases, func(it item) string { return it.Version }) {
		it, err := f.oneFile(group)
		if err != nil {
			listing.Problems = append(listing.Problems, err)
			continue
		}
		listing.Package = cmp.Or(it.Name, listing.Package)
		listing.Releases = append(listing.Releases,
			Offer{Version: it.Version, Date: it.Built, Integrity: it.Digest, location: filepath.Join(f.path, it.name)})
	}
	return listing, nil
}

// survey examines the folder's entries, in parallel, reading only those that changed since the last time.
func (f *folder) survey(ctx context.Context) ([]item, error) {
	children, err := os.ReadDir(f.path)
	if err != nil {
		return nil, fmt.Errorf("cannot list the releases: %w; check `dir:`", err)
	}
	key, err := filepath.Abs(f.path)
	if err != nil {
		return nil, err
	}
	var known map[string]memo
	f.cache.Recall(key, &known)

	items, err := parallel.Map(ctx, children, func(child os.DirEntry) (item, error) {
		m, problem := f.examine(child.Name(), known[child.Name()])
		return item{m, child.Name(), problem}, nil
	})
	if err != nil {
		return nil, err
	}

	memos := map[string]memo{}
	for _, it := range items {
		if it.Stamp != "" {
			memos[it.name] = it.memo
		}
	}
	if !maps.Equal(memos, known) {
		f.cache.Keep(key, memos)
	}
	return items, nil
}

// examine returns a memo with no Digest for an entry that is not meant as a release.
func (f *folder) examine(name string, known memo) (memo, error) {
	if strings.HasPrefix(name, ".") || name == "node_modules" || name == "__MACOSX" {
		return memo{}, nil
	}
	path := filepath.Join(f.path, name)
	info, err := os.Stat(path)
	if err != nil {
		if _, version := archive.SplitFileName(name); version != "" || releaseFile.MatchString(name) {
			return memo{}, err
		}
	}
	if info == nil || !info.IsDir() && !releaseFile.MatchString(name) {
		return memo{}, nil
	}
	stamp, err := stampOf(path, info, f.now())
	if err != nil {
		return memo{}, fmt.Errorf("%s: %w", path, err)
	}
	if stamp != "" && stamp == known.Stamp {
		return known, nil
	}
	m, err := identify(path, info.IsDir())
	if err != nil {
		return memo{}, err
	}
	m.Stamp = stamp
	return m, nil
}

func identify(path string, isFolder bool) (memo, error) {
	identity, err := archive.Identify(path)
	_, versionInName := archive.SplitFileName(filepath.Base(path))
	switch {
	case versionInName == "" && (errors.Is(err, archive.ErrNotSchema) || isFolder && errors.Is(err, archive.ErrEmpty)):
		return memo{}, nil
	case err != nil:
		return memo{}, err
	case isFolder && identity.Kind == ecosystem.Other && identity.Version == "":
		return memo{}, nil
	case !keyOf(identity.Version).valid:
		return memo{}, fmt.Errorf("%s: neither its metadata nor its name gives a valid version (found %.80q); name it NAME-VERSION", path, identity.Version)
	}
	digest, err := archive.Digest(path)
	return memo{Identity: identity, Digest: digest}, err
}

// packageKey is the same for @pulumi/acme, @acme/pulumi-acme, pulumi_acme and the schema acme, so that a history
// may span a change of scope or form.
func packageKey(name string) string {
	return strings.TrimPrefix(ecosystem.NormalisePyPI(name[strings.LastIndexByte(name, '/')+1:]), "pulumi-")
}

// packageKey tells a Terraform provider from the Pulumi provider that bridges it.
func (it item) packageKey() string {
	if it.Kind == ecosystem.Terraform {
		return "terraform-provider-" + packageKey(it.Name)
	}
	return packageKey(it.Name)
}

// SamePackage reports whether releases of two names may be in one folder, and so in one history.
func SamePackage(a, b string) bool { return packageKey(a) == packageKey(b) }

// onePackage sets aside stray releases of other packages, which would show as an API wholly replaced.
func (f *folder) onePackage(items []item) (kept []item, strangers []error, err error) {
	counts := map[string]int{}
	for _, it := range items {
		if it.Name != "" {
			counts[it.packageKey()]++
		}
	}
	if len(counts) < 2 {
		return items, nil, nil
	}
	names := slices.Sorted(maps.Keys(counts))
	slices.SortStableFunc(names, func(a, b string) int { return counts[b] - counts[a] })
	if counts[names[0]] == counts[names[1]] {
		return nil, nil, fmt.Errorf("%s holds releases of several packages (%q and %q); give each a folder of its own", f.path, names[0], names[1])
	}
	for _, it := range items {
		if it.Name == "" || it.packageKey() == names[0] {
			kept = append(kept, it)
			continue
		}
		strangers = append(strangers, fmt.Errorf("%s: is a release of %q, and the others are of %q; move it to a folder of its own",
			filepath.Join(f.path, it.name), it.Name, names[0]))
	}
	return kept, strangers, nil
}

// oneFile picks among the entries of one version. Copies are harmless, and so is an sdist beside its wheel, as
// Python's build tools leave them. Otherwise there is no telling which is the release.
func (f *folder) oneFile(group []item) (item, error) {
	isWheel := func(it item) bool { return strings.HasSuffix(it.name, ".whl") }
	if slices.ContainsFunc(group, isWheel) {
		group = slices.DeleteFunc(group, func(it item) bool { return it.Kind == ecosystem.PyPI && strings.HasSuffix(it.name, ".tar.gz") })
	}
	for _, other := range group[1:] {
		if other.Digest != group[0].Digest {
			return item{}, fmt.Errorf("%s: %q and %q are both version %s, and differ; remove one", f.path, group[0].name, other.name, other.Version)
		}
	}
	return group[0], nil
}

func (f *folder) Fetch(ctx context.Context, r Offer, _ string) (string, error) {
	if r.location == "" {
		return "", fmt.Errorf("%s: version %s: %w", f.path, r.Version, cmp.Or(r.unlisted, errNotListed))
	}
	return r.location, ctx.Err()
}
