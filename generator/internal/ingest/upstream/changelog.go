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
	level   int    // of its heading
	blocks  []block
}

var (
	// versionHeading gives what stands before the version, the version, and the rest.
	versionHeading = regexp.MustCompile(`(?i)^((?:\W*\d{4}-\d\d-\d\d\W+|[a-z@][\w@/.-]*[ @/:]+)??)\[?v?` +
		`(\d+\.\d+(?:\.\d+(?:-[0-9a-z]+(?:\.[0-9a-z]+)*)?)?)($|[\]\s:(,*_` + "`" + `].*)`)
	// sentenceGoesOn matches the rest of a heading such as "0.12.31 is no longer supported".
	sentenceGoesOn = regexp.MustCompile(`^ [a-z]+ [a-z]+ ?[a-z]`)
	// capitalLabel is how HashiCorp's changelogs head a section.
	capitalLabel = regexp.MustCompile(`(?m)^[A-Z][A-Z /&()-]{2,40}:[ \t]*$`)
	// shortLine is a label if its words are those of a section.
	shortLine = regexp.MustCompile(`^[*_]*[A-Za-z]+(?:[ /]+[A-Za-z]+){0,2}(?:\([sS]\))?[*_:]*$`)
	// filler is what stands in a chapter and says nothing of the release.
	filler = regexp.MustCompile(`(?i)^[*_(]*(?:full changelog\b.*|none|n/a|` +
		`(?:there (?:are|were|is) |this release (?:has|contains) )?no (?:known )?(?:breaking )?changes?(?: in this (?:release|version))?|)[*_).]*$`)
)

// parseChangelog gives each block to the version that was last named above it, whatever other headings stand between.
func parseChangelog(markdown string) changelog {
	// A label right below a list would otherwise be a part of the last item.
	c := changelog{document: parseDocument(capitalLabel.ReplaceAllString(markdown, "\n$0\n"))}
	var current *chapter
	for _, b := range c.blocks {
		if v, isVersion := headingVersion(b, current); isVersion {
			c.chapters = append(c.chapters, chapter{version: v, title: b.title, level: b.level})
			current = &c.chapters[len(c.chapters)-1]
		} else if current != nil {
			current.blocks = append(current.blocks, b)
		}
	}
	if current == nil {
		return c
	}
	// A changelog that runs from old to new ends with what is still to come.
	if i := slices.IndexFunc(current.blocks, func(b block) bool { return b.level <= current.level && b.isUnreleased() }); i >= 0 {
		current.blocks = current.blocks[:i]
	}
	return c
}

func (b block) isUnreleased() bool { return strings.Contains(strings.ToLower(b.title), "unreleased") }

// headingVersion returns the version whose chapter a heading opens. Below the level of the chapter that it stands in, a
// heading with more than a version and a date is a section's, such as "Go 1.21 support".
func headingVersion(b block, within *chapter) (version.Version, bool) {
	match := versionHeading.FindStringSubmatch(strings.Trim(b.title, "*_`"))
	if match == nil || sentenceGoesOn.MatchString(match[3]) {
		return version.Version{}, false
	}
	before, number, rest := strings.ToLower(match[1]), match[2], match[3]
	plain := slices.Contains([]string{"", "version ", "release "}, before) && strings.Count(number, ".") > 1 && !startsWithWord.MatchString(rest)
	if within != nil && b.level > within.level && !plain {
		return version.Version{}, false
	}
	v, err := version.Parse(number)
	return v, err == nil
}

var startsWithWord = regexp.MustCompile(`^ [a-z]`)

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
		case b.kind == ast.KindList || !filler.MatchString(b.source):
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

// entries returns each item of a section's lists, and each run of other blocks. It counts the items that say nothing.
func (s section) entries() (entries []string, empty int) {
	addText := func(blocks []block) {
		if len(blocks) > 0 {
			entries = append(entries, join(blocks))
		}
	}
	start := 0
	for i, b := range s.blocks {
		if b.kind != ast.KindList {
			continue
		}
		addText(s.blocks[start:i])
		items := slices.DeleteFunc(slices.Clone(b.items), filler.MatchString)
		entries, empty, start = append(entries, items...), empty+len(b.items)-len(items), i+1
	}
	addText(s.blocks[start:])
	return entries, empty
}

// quotes returns the notes of a chapter. They have no Source, Version, File or Ref yet. It counts the items that say nothing.
func (c changelog) quotes(ch chapter, names nameFinder) (quotes []record.Quote, empty int) {
	for _, s := range ch.sections() {
		title := plainTitle(s.title)
		entries, fillers := s.entries()
		empty += fillers
		subjects := names.inTitle(s.title)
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
	return quotes, empty
}

// isOpen reports whether a chapter is still being written.
func (c chapter) isOpen() bool { return len(c.blocks) == 0 || block{title: c.title}.isUnreleased() }
