//go:build unix

package main

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/annals-archive/annals/generator/internal/ingest/source"
	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
)

// tarballs measures the set.
func (b *bench) tarballs() {
	releases := b.download(source.Spec{Package: ecosystem.Package{Ecosystem: ecosystem.NPM, Name: "@pulumi/gcp"}}, theSet...)
	older, newer := releases[slices.Index(theSet, "9.34.0")], releases[slices.Index(theSet, "9.35.0")]
	times := samples{}
	var peers peerRun
	var s *site
	var peak int64
	var idle, afterNew []string
	for range b.runs {
		times.add("gzip", floorOf(releases))
		peers = b.peers(releases)
		times.add("git", peers.diff)
		times.add("diff2html", peers.html)
		times.add("gzip two", timed(func() { run("gzip", "-t", older, newer) }))
		times.add("diff", timed(func() { b.afresh("diff", older, newer) }))

		s = b.newSite("gcp", releases[:len(releases)-1])
		s.build()
		s.add(releases[len(releases)-1])
		afterNew = rewritten(s.path("dist"), func() { times.add("one new", s.build()) })

		s = b.newSite("gcp", releases)
		times.add("cold", s.build())
		idle = rewritten(s.path("dist"), func() { times.add("idle", s.build()) })
		check(os.RemoveAll(s.path("dist")))
		times.add("render", s.build())
		peak = max(peak, s.peak)
	}
	cold := times.median("cold")
	note("`gzip -t` of the set", seconds(times.median("gzip")))
	note("tar + git diff", seconds(times.median("git"))+", "+megabytes(peers.patches)+" of patches")
	note("tar + git diff + diff2html", seconds(times.median("diff2html"))+", "+megabytes(peers.htmlBytes)+" of HTML")
	relative("cold build of the set", cold, times.median("diff2html"), 0.6, "with diff2html")
	relative("the same, against its floor", cold, times.median("gzip"), 3, "`gzip -t`")
	relative("rebuild, nothing changed", times.median("idle"), cold, 0.1, "cold")
	judge("files that it rewrote", fmt.Sprint(len(idle)), "0", len(idle) == 0)
	relative("rebuild after one new release", times.median("one new"), cold, 0.35, "cold")
	touched := releasesAmong(afterNew)
	judge("old releases whose pages it rewrote", strings.Join(touched, ", "), "its neighbour", slices.Equal(touched, theSet[8:9]))
	relative("render into an empty folder from a warm store", times.median("render"), cold, 0.5, "cold")
	relative("`annals diff` 9.34.0 → 9.35.0", times.median("diff"), times.median("gzip two"), 2.5, "`gzip -t` of the two")
	size("peak memory on the set", peak, 700e6)
	lines := bytesIn(s.path("dist"), "/files/")
	judge("line-diff pages", fmt.Sprintf("%s, %.1f ×", megabytes(lines), float64(lines)/float64(peers.patches)),
		"2.5 × the patches", float64(lines) <= 2.5*float64(peers.patches))
	size("the set's site", bytesIn(s.path("dist"), ""), 80e6)
	size("its `records/`", bytesIn(s.path("store/records"), ""), 10e6)
}

func releasesAmong(paths []string) []string {
	return slices.DeleteFunc(slices.Clone(theSet), func(version string) bool {
		return !slices.ContainsFunc(paths, func(path string) bool { return strings.HasPrefix(path, "gcp/"+version+"/") })
	})
}

func (b *bench) wheels() {
	releases := b.download(source.Spec{Package: ecosystem.Package{Ecosystem: ecosystem.PyPI, Name: "pulumi-gcp"}}, theSet...)
	times := samples{}
	for range b.runs {
		times.add("diff2html", b.peers(releases).html)
		times.add("cold", b.newSite("gcp", releases).build())
	}
	note("unzip + git diff + diff2html, of the set's wheels", seconds(times.median("diff2html")))
	relative("cold build of the wheels", times.median("cold"), times.median("diff2html"), 0.6, "that")
}

func (b *bench) azure() {
	b.repo, b.upstream = "", "" // they are gcp's
	s := b.newSite("azure-native", b.download(source.Spec{Package: ecosystem.Package{Ecosystem: ecosystem.NPM, Name: "@pulumi/azure-native"}}, "1.104.0", "2.21.1"), packed)
	took := s.build()
	note("cold build of azure-native 1.104.0 → 2.21.1", fmt.Sprintf("%.0f s", took))
	size("its site", bytesIn(s.path("dist"), ""), 500e6)
	size("its peak memory", s.peak, 3e9)
	size("its largest page", s.largestPage(""), 2e6)
}
