package upstream

import (
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/model/version"
)

// versionRange is the versions of one repository after from, up to and including to.
type versionRange struct {
	repo     *repository
	from, to version.Version
	toCommit string // empty where unknown
	names    nameFinder
	skip     []version.Version // those that were read elsewhere
}

func (v versionRange) contains(other version.Version) bool {
	return v.from.Compare(other) < 0 && other.Compare(v.to) <= 0 &&
		!slices.ContainsFunc(v.skip, func(read version.Version) bool { return read.Compare(other) == 0 })
}

// commits returns where to look for what was written about the range. The default branch is best: at its own tag a
// version is often still headed "Unreleased". But the chapter of a backport may be at its tag alone.
func (v versionRange) commits() []string {
	if v.toCommit == "" || slices.Contains(v.repo.heads, v.toCommit) {
		return v.repo.heads
	}
	return append(slices.Clone(v.repo.heads), v.toCommit)
}

var changelogName = regexp.MustCompile(`(?i)^change(?:log|s)(?:[-_.][\w.-]*)?\.(?:md|markdown)$`)

// changelogFiles returns a commit's changelogs, the current one first. The others hold older majors.
func changelogFiles(repo *repository, commit string) []entry {
	var files []entry
	for _, e := range repo.list(commit, "") {
		if e.is(fileType) && changelogName.MatchString(path.Base(e.path)) {
			files = append(files, e)
		}
	}
	slices.SortStableFunc(files, func(a, b entry) int { return len(a.path) - len(b.path) })
	return files
}

// changelogNotes is what changelogs say of a range.
type changelogNotes struct {
	quotes  []record.Quote
	leftOut record.LeftOut
	told    []version.Version // those of the range that have a chapter
	highest version.Version   // of those that have quotes
	reached bool              // they have entries for the end of the range
	// awaited says that they stop short of the end, and not so far before that they seem to have been given up.
	awaited bool
	gaps    []record.NoteGap
}

func (n *changelogNotes) add(q record.Quote, of version.Version) {
	if len(n.quotes) == 0 || of.Compare(n.highest) > 0 {
		n.highest = of
	}
	n.quotes = append(n.quotes, q)
}

// changelog returns the entries of the range, from the first commit that has those of its end, or else the first of
// all.
func (v versionRange) changelog() changelogNotes {
	var first changelogNotes
	for i, commit := range v.commits() {
		notes := v.changelogAt(commit)
		if notes.reached {
			return notes
		}
		if i == 0 {
			first = notes
		}
	}
	return first
}

func (v versionRange) changelogAt(commit string) changelogNotes {
	var notes changelogNotes
	seen := repeats{}
	files := changelogFiles(v.repo, commit)
	v.repo.prefetch(files)
	for i, file := range files {
		c, err := v.repo.changelog(file)
		if err != nil {
			notes.gaps = append(notes.gaps, gap(record.ChangelogPart, "%s %v", file.path, err))
		}
		notes.awaited = notes.awaited || i == 0 && v.isAwaitedIn(c)
		reachedStart := false
		for _, ch := range c.chapters {
			reachedStart = reachedStart || ch.version.Compare(v.from) <= 0
			if !v.contains(ch.version) {
				continue
			}
			notes.told = append(notes.told, ch.version)
			notes.reached = notes.reached || ch.version.Compare(v.to) == 0 && len(ch.blocks) > 0
			quotes, empty := c.quotes(ch, v.names)
			notes.leftOut.Empty += empty
			for _, q := range v.cite(quotes, file, commit) {
				if q.Version = v.shippedIn(ch); seen.has(q, ch.version.Prerelease()) {
					notes.leftOut.Repeats++
				} else {
					notes.add(q, ch.version)
				}
			}
		}
		if reachedStart && notes.reached {
			break
		}
	}
	return notes
}

// isAwaitedIn reports whether the end of the range is likely to be among the next versions that a changelog will tell of.
func (v versionRange) isAwaitedIn(c changelog) bool {
	if len(c.chapters) == 0 {
		return slices.ContainsFunc(c.blocks, block.isUnreleased)
	}
	last := slices.MaxFunc(c.chapters, func(a, b chapter) int { return a.version.Compare(b.version) })
	return last.version.Compare(v.from) >= 0 && last.version.Compare(v.to) < 0 || last.version.Compare(v.to) == 0 && last.isOpen()
}

// accountForTags gives each stable tag of the range its entries or a gap. A changelog that starts afresh at a major
// release still has the earlier chapters at their own tags.
func (v versionRange) accountForTags(notes *changelogNotes, end tag) {
	for _, t := range slices.Backward(v.repo.tags) {
		isTold := func(told version.Version) bool { return told.Compare(t.version) == 0 }
		// A backport that was tagged after the end is no part of it.
		if !v.contains(t.version) || isTold(v.to) || t.version.Prerelease() || t.date.After(end.date) || slices.ContainsFunc(notes.told, isTold) {
			continue
		}
		there := v
		there.to, there.skip = t.version, notes.told
		earlier := there.changelogAt(t.commit)
		if !slices.ContainsFunc(earlier.told, isTold) {
			notes.gaps = append(notes.gaps, v.noEntries(t.version))
		}
		notes.quotes, notes.told = append(notes.quotes, earlier.quotes...), append(notes.told, earlier.told...)
		notes.leftOut.Add(earlier.leftOut)
	}
}

func (v versionRange) noEntries(of version.Version) record.NoteGap {
	if v.names.terraform {
		return gap(record.ChangelogPart, "the changelog has no entries for %s", of)
	}
	return gap(record.ChangelogPart, "the upstream changelog has no entries for %s", of)
}

// changelog parses a file once, however many releases ask for it.
func (r *repository) changelog(file entry) (changelog, error) {
	if c, parsed := r.changelogs[file.id]; parsed {
		return c, nil
	}
	text, err := r.readText(file)
	if err != nil {
		return changelog{}, err
	}
	r.changelogs[file.id] = parseChangelog(text)
	return r.changelogs[file.id], nil
}

// shippedIn returns the version under which a chapter's entries reach the reader. What a beta brought comes with its
// stable release, if the range goes that far.
func (v versionRange) shippedIn(ch chapter) string {
	number, _, _ := strings.Cut(ch.version.String(), "-")
	if stable, err := version.Parse(number); err == nil && v.contains(stable) {
		return number
	}
	return ch.version.String()
}

var lastLink = regexp.MustCompile(`\]\((https://[^)\s]+)\)\W*$`)

// repeats finds the entries that a version has twice. A stable release also retells those of its betas in other words,
// and is written above them.
type repeats map[entryKey]bool

type entryKey struct {
	version string
	class   record.NoteClass
	text    string
	link    string
	subject record.Mention
}

func (seen repeats) has(q record.Quote, ofPrerelease bool) bool {
	byText := entryKey{version: q.Version, class: q.Class, text: q.Text}
	repeated := seen[byText]
	seen[byText] = true
	if link := firstGroup(lastLink, q.Text); link != "" && len(q.Mentions) == 1 {
		byLink := entryKey{version: q.Version, class: q.Class, link: link, subject: q.Mentions[0]}
		repeated = repeated || ofPrerelease && seen[byLink]
		seen[byLink] = true
	}
	return repeated
}

// crosses reports whether the range enters a major version.
func (v versionRange) crosses(major uint64) bool {
	return v.from.Major() < major && major <= v.to.Major()
}

// guides returns the sections of the upgrade guides to each major that the range enters.
func (v versionRange) guides() (quotes []record.Quote, gaps []record.NoteGap) {
	if v.from.Major() >= v.to.Major() {
		return nil, nil
	}
	foundAt := map[uint64]string{}
	for _, commit := range v.commits() {
		for _, file := range guideFiles(v.repo, commit) {
			major, _ := guideMajor(file)
			if !v.crosses(major) || foundAt[major] != "" && foundAt[major] != commit {
				continue
			}
			foundAt[major] = commit
			text, err := v.repo.readText(file)
			if err != nil {
				gaps = append(gaps, gap(record.GuidePart, "%s %v", file.path, err))
			}
			for _, q := range v.cite(guideQuotes(text, v.names), file, commit) {
				q.Version = strconv.FormatUint(major, 10) + ".0.0"
				quotes = append(quotes, q)
			}
		}
	}
	return quotes, gaps
}

func guideFiles(repo *repository, commit string) []entry {
	var files []entry
	for _, folder := range guideFolders {
		for _, e := range repo.list(commit, folder) {
			if _, isGuide := guideMajor(e); isGuide {
				files = append(files, e)
			}
		}
	}
	repo.prefetch(files)
	return files
}

// cite says in each quote where it is from. The default branch is cited by name, so that the day on which a release
// was read does not show in its notes.
func (v versionRange) cite(quotes []record.Quote, file entry, commit string) []record.Quote {
	if slices.Contains(v.repo.heads, commit) {
		commit = "HEAD"
	}
	for i := range quotes {
		quotes[i].File, quotes[i].Ref = file.path, commit
	}
	return quotes
}
