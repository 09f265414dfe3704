//go:build unix

package main

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/annals-archive/annals/generator/internal/ingest/source"
	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
	"github.com/annals-archive/annals/generator/internal/model/version"
)

// longHistory measures what an archive does from day to day, on every stable release of aws from 1.0 on.
func (b *bench) longHistory() {
	releases := b.downloadAll(source.Spec{Package: ecosystem.Package{Ecosystem: ecosystem.NPM, Name: "@pulumi/aws"}}, func(text string) bool {
		v := must(version.Parse(text))
		return !v.Prerelease() && v.Major() > 0
	})
	times := samples{}

	// Each of the last few releases is a day's update, of a short history and of the long one.
	old := len(releases) - b.runs
	short := b.newSite("aws", releases[old-9:old], packed)
	short.growBy(releases[old:], times, "short")
	grown := b.newSite("aws", releases[:old], packed)
	grown.growBy(releases[old:], times, "long")
	for day, file := range releases[old:] {
		relative("one new release: "+versionOf(file), times["long"][day], times["short"][day], 2, "the same on a history of ten")
	}
	digests := []string{grown.digest()}

	var s *site
	peak := grown.peak
	for range b.runs {
		times.add("floor", floorOf(releases))
		s = b.newSite("aws", releases, packed)
		times.add("cold", s.build())
		peak = max(peak, s.peak)
	}
	floor := times.median("floor")
	note(fmt.Sprintf("the floor: `gzip -t` of its %d tarballs", len(releases)), seconds(floor))
	relative("cold build", times.median("cold"), floor, 3, "floor")
	digests = append(digests, s.digest())
	size("the site", bytesIn(s.path("dist"), ""), 300e6)
	size("its largest page", s.largestPage(""), 2e6)
	note("its `records/` and `cache/`", megabytes(bytesIn(s.path("store/records"), ""))+" and "+megabytes(bytesIn(s.path("store/cache"), "")))
	for range b.runs {
		check(os.RemoveAll(s.path("dist")))
		times.add("restore", s.build())
	}
	relative("render into an empty folder from a warm store", times.median("restore"), floor, 1.5, "floor")
	digests = append(digests, s.digest())
	compareData(s.path("dist"))
	s.lookUp(floor)
	s.annotate(versionOf(releases[len(releases)/2]), floor)

	check(os.RemoveAll(s.path("dist")))
	check(os.RemoveAll(s.path("store/cache")))
	took := s.build()
	note("render from `records/` alone", fmt.Sprintf("%.2f s, %.2f × floor", took, took/floor))
	digests = append(digests, s.digest())
	same := len(slices.Compact(digests)) == 1
	judge("sites that were grown, cold, warm and from `records/` are identical", fmt.Sprint(same), "true", same)

	s.configure()
	s.build()
	note("the site without `pack`", megabytes(bytesIn(s.path("dist"), "")))
	size("its largest page", s.largestPage(""), 2e6)
	size("peak memory of all these builds", max(peak, s.peak), 1e9)
}

const packed = "pack: true"

func versionOf(download string) string { return filepath.Base(filepath.Dir(download)) }

func (s *site) growBy(releases []string, times samples, name string) {
	s.build()
	for _, file := range releases {
		s.add(file)
		times.add(name, s.build())
	}
}

func (s *site) lookUp(floor float64) {
	times, peak := samples{}, int64(0)
	for range s.runs {
		times.add("history", timed(func() {
			peak = max(peak, run(s.annals, "history", s.provider, "s3.Bucket", "-c", s.path("providers.yaml"), "--store", s.path("store")))
		}))
	}
	relative("`annals history aws s3.Bucket`", times.median("history"), floor, 0.06, "floor")
	size("its peak memory", peak, 200e6)
}

// annotate gives a release one note after another, and takes the last away again.
func (s *site) annotate(version string, floor float64) {
	times := samples{}
	for n := range s.runs {
		check(os.WriteFile(filepath.Join(emptied(s.path(s.provider)), version+".md"), fmt.Appendf(nil, "Note %d.\n", n), 0o644))
		times.add("note", s.build())
	}
	check(os.RemoveAll(s.path(s.provider)))
	relative("rebuild after a one-line note on one release", times.median("note"), floor, 0.1, "floor")
}

// largestPage returns the size of the largest of the pages whose paths hold part.
func (s *site) largestPage(part string) (largest int64) {
	for name, info := range survey(s.path("dist")) {
		if strings.HasSuffix(name, ".html") && strings.Contains(name, part) {
			largest = max(largest, info.Size())
		}
	}
	return largest
}

// digest returns a hash of the names and bytes of the site's files.
func (s *site) digest() string {
	hash := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(survey(s.path("dist")))) {
		fmt.Fprintf(hash, "%s %x\n", name, sha256.Sum256(must(os.ReadFile(s.path("dist/"+name)))))
	}
	return string(hash.Sum(nil))
}
