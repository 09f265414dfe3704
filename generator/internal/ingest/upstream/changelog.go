package upstream

import (
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"

	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/model/version"
)

// changelog is a file that has a chapter for each version.
type changelog struct {
	document
	chapters []chapter
}

type chapter struct {
	version version.Version
	title   string // Markdown
	blocks  []block
}

var (
	versionHeading = regexp.MustCompile(`(?i)^(?:version |release )?\[?v?(\d+\.\d+\.\d+(?:-[0-9a-z]+(?:\.[0-9a-z]+)*)?)(?:$|[\]\s:(,])`)
	// capitalLabel is how HashiCorp's changelogs head a section.
	capitalLabel = regexp.MustCompile(`(?m)^[A-Z][A-Z /&-]{2,40}:[ \t]*$`)
	// shortLine is a label if its words are those of a section.
	shortLine = regexp.MustCompile(`^[*_]*[A-Za-z]+(?:[ /]+[A-Za-z]+){0,2}[*_:]*$`)
	// filler is what stands in a chapter and says nothing of the release.
	filler = regexp.MustCompile(`(?i)^[*_(]*(?:full changelog\b.*|none|n/a|no changes)[*_).]*$`)
)

func parseChangelog(markdown string) changelog {
	// A label right below a list would otherwise be a part of the last item.
	c := changelog{document: parseDocument(capitalLabel.ReplaceAllString(markdown, "\n$0\n"))}
	level := 0 // of the heading of the chapter that is being read; 0 outside any
	for _, b := range c.blocks {
		if v, isVersion := headingVersion(b); isVersion {
			c.chapters, level = append(c.chapters, chapter{version: v, title: b.title}), b.level
			continue
		}
		if endsChapter(b, level) {
			level = 0
		}
		if level > 0 {
			current := &c.chapters[len(c.chapters)-1]
			current.blocks = append(current.blocks, b)
		}
	}
	return c
}

func headingVersion(b block) (version.Version, bool) {
	number := firstGroup(versionHeading, strings.Trim(b.title, "*_`"))
	if number == "" {
		return version.Version{}, false
	}
	v, err := version.Parse(number)
	return v, err == nil
}

// endsChapter reports whether a block is a heading such as "Unreleased", and not a section's with too few hashes.
func endsChapter(b block, level int) bool {
	if b.kind != ast.KindHeading {
		return false
	}
	_, isSection := sectionClass(b.title)
	return strings.Contains(strings.ToLower(b.title), "unreleased") || b.level <= level && !isSection
}

// section is the blocks of a chapter that stand under one title. The first may have none.
type section struct {
	title  string // Markdown
	parent string // the title of the section that it is a part of
	blocks []block
}

func (c chapter) sections() []section {
	sections := []section{{}}
	outer, outerLevel := "", 0
	for _, b := range c.blocks {
		switch {
		case b.kind == ast.KindHeading && outerLevel > 0 && b.level > outerLevel:
			sections = append(sections, section{title: b.title, parent: outer})
		case b.kind == ast.KindHeading:
			outer, outerLevel = b.title, b.level
			sections = append(sections, section{title: b.title})
		case b.kind == ast.KindParagraph && isLabel(b.source):
			sections = append(sections, section{title: b.source})
		case !filler.MatchString(b.source):
			current := &sections[len(sections)-1]
			current.blocks = append(current.blocks, b)
		}
	}
	return sections
}

// isLabel reports whether a paragraph does the work of a heading.
func isLabel(paragraph string) bool {
	if capitalLabel.FindString(paragraph) == paragraph {
		return true
	}
	if !shortLine.MatchString(paragraph) {
		return false
	}
	_, known := sectionClass(paragraph)
	marked := strings.HasSuffix(paragraph, ":") || strings.HasSuffix(paragraph, "**") || paragraph == strings.ToUpper(paragraph)
	return known && marked
}

// entries returns each item of a section's lists, and each run of other blocks.
func (s section) entries() []string {
	var entries []string
	start := 0
	for i, b := range s.blocks {
		if b.kind == ast.KindList {
			entries = append(append(entries, join(s.blocks[start:i])), b.items...)
			start = i + 1
		}
	}
	entries = append(entries, join(s.blocks[start:]))
	return slices.DeleteFunc(entries, func(entry string) bool { return entry == "" || filler.MatchString(entry) })
}

// quotes returns the notes of a chapter. They have no Source, Version, File or Ref yet.
func (c changelog) quotes(ch chapter, names nameFinder) []record.Quote {
	var quotes []record.Quote
	for _, s := range ch.sections() {
		title := plainTitle(s.title)
		entries, subjects := s.entries(), names.inTitle(s.title)
		if len(subjects) > 0 && len(entries) > 0 {
			entries = []string{join(s.blocks)} // an essay on those entities, which its parts would not make sense without
		}
		for _, entry := range entries {
			words := visibleText(entry)
			quotes = append(quotes, record.Quote{
				Note:     record.Note{Class: classify(words, title, s.parent), Section: title, Text: c.quote(entry), Anchor: headingAnchor(ch.title)},
				Mentions: distinct(slices.Concat(subjects, names.inEntry(entry, words, title))),
			})
		}
	}
	return quotes
}
