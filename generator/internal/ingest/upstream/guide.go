package upstream

import (
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"

	"github.com/annals-archive/annals/generator/internal/model/record"
)

var guideFolders = []string{"", "docs", "docs/guides", "docs/how-to-guides", "website/docs/guides"}

// guideName matches version_7_upgrade.html.markdown, 7-0-migration.md, UPGRADING-v7.md and their like.
var guideName = regexp.MustCompile(`(?i)^(?:` +
	`(?:version[-_]|v)?(\d+)(?:[-_.]0)*[-_](?:upgrade|update|migration)(?:[-_]guide)?|` +
	`(?:upgrade|upgrading|migration|migrating)(?:[-_]guide)?(?:[-_]to)?[-_]v?(\d+)(?:[-_.]0)*` +
	`)(?:\.html)?\.(?:md|markdown)$`)

// guideMajor returns the major version that a file is the upgrade guide to.
func guideMajor(file entry) (uint64, bool) {
	match := guideName.FindStringSubmatch(path.Base(file.path))
	if match == nil || !file.is(fileType) {
		return 0, false
	}
	major, err := strconv.ParseUint(match[1]+match[2], 10, 64)
	return major, err == nil
}

// guide is an upgrade guide that is being cut into notes.
type guide struct {
	document
	names  nameFinder
	quotes []record.Quote
}

// terraformOnly matches the titles of sections on how to choose a version in Terraform, which no Pulumi user does.
var terraformOnly = regexp.MustCompile(`(?i)^provider version configuration$|how do I downgrade|^(?:table of )?contents$`)

// guideQuotes returns a note for each entity's section of a guide, and one for each general section. They have no
// Source, Version, File or Ref yet.
func guideQuotes(markdown string, names nameFinder) []record.Quote {
	g := guide{document: parseDocument(markdown), names: names}
	g.cut("", "", g.blocks)
	return g.quotes
}

// cut makes notes of the blocks under a title, which is Markdown. Where a title, or the first line of a list's item,
// says what a note is about, the other entities that its text names in passing do not count.
func (g *guide) cut(parent, title string, blocks []block) {
	if terraformOnly.MatchString(plainTitle(title)) {
		return
	}
	if subjects := g.names.in(visibleText("# "+title), parent); len(subjects) > 0 {
		g.add(title, join(blocks), subjects)
		return
	}
	next := nextHeading(blocks, 6)
	g.cutIntroduction(title, blocks[:next])
	for rest := blocks[next:]; len(rest) > 0; {
		heading, below := rest[0], rest[1:]
		end := nextHeading(below, heading.level)
		g.cut(plainTitle(title), heading.title, below[:end])
		rest = below[end:]
	}
}

// nextHeading returns the index of the first heading that is no deeper than a level, or else the number of blocks.
func nextHeading(blocks []block, level int) int {
	if i := slices.IndexFunc(blocks, func(b block) bool { return b.kind == ast.KindHeading && b.level <= level }); i >= 0 {
		return i
	}
	return len(blocks)
}

var linkToHeading = regexp.MustCompile(`^\[.*\]\(#[^)]*\)(?:\n|$)`)

// cutIntroduction makes notes of blocks that have no heading among them. A list that goes through entities one by one
// gives a note for each.
func (g *guide) cutIntroduction(title string, blocks []block) {
	var general []block
	var items []record.Quote
	for _, b := range blocks {
		if len(b.items) > 0 && !slices.ContainsFunc(b.items, func(item string) bool { return !linkToHeading.MatchString(item) }) {
			continue // a table of contents
		}
		if listed := g.entityList(b); listed != nil {
			items = append(items, listed...)
		} else {
			general = append(general, b)
		}
	}
	if len(general) > 0 {
		g.add(title, join(general), g.soleSubject(join(general)))
	}
	for _, item := range items {
		g.add(title, item.Text, item.Mentions)
	}
}

// soleSubject returns the name in a general section, if it has only one.
func (g *guide) soleSubject(markdown string) []record.Mention {
	if mentions := g.names.in(visibleText(markdown), ""); len(mentions) == 1 {
		return mentions
	}
	return nil
}

// entityList returns the items of a list, if most start by naming an entity.
func (g *guide) entityList(b block) []record.Quote {
	var items []record.Quote
	naming := 0
	for _, item := range b.items {
		firstLine, _, _ := strings.Cut(visibleText(item), "\n")
		mentions := g.names.in(firstLine, "")
		if len(mentions) > 0 {
			naming++
		}
		items = append(items, record.Quote{Note: record.Note{Text: item}, Mentions: mentions})
	}
	if naming*2 <= len(items) {
		return nil
	}
	return items
}

func (g *guide) add(title, text string, mentions []record.Mention) {
	if text == "" {
		text = title // as in "Resource acme_disk is now removed"
	}
	note := record.Note{Class: record.GuideNote, Section: plainTitle(title), Text: g.quote(text), Anchor: headingAnchor(title)}
	g.quotes = append(g.quotes, record.Quote{Note: note, Mentions: mentions})
}
