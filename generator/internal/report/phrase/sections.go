package phrase

import (
	"cmp"
	"slices"

	"github.com/annals-archive/annals/generator/internal/model/record"
)

// Section is the changes under one heading, in a terminal or a comment.
type Section struct {
	ID       string          // that of its Topic
	Severity record.Severity // empty where the rows differ in it
	Title    string
	Count    int // of rows, folded ones included
	Groups   []Group
}

// Group is the rows of one entity within a Section; or, with no Token, the rows that each stand for many entities.
type Group struct {
	Token string
	Name  string
	// Divider is a heading to put before the group, where the section turns from what programs set to what they read.
	Divider string
	Rows    []Row
}

const onlyReads = "Only for programs that read these outputs"

// Headings are the sections of a report, without their rows, in the order of reading.
var Headings = []Section{
	{ID: "breaking", Severity: record.Breaking, Title: "Breaking changes"},
	{ID: "defaults", Severity: record.Notice, Title: "Changed defaults, replacements and secrets"},
	{ID: "notice", Severity: record.Notice, Title: "Notices"},
	{ID: "addition", Severity: record.Addition, Title: "Additions"},
	{ID: "docs", Severity: record.Docs, Title: "Docs changes"},
}

// silentKinds change what a program does, and no compiler or warning tells of them.
var silentKinds = []record.Kind{record.DefaultChanged, record.ValueChanged, record.ReplaceChanged, record.SecretChanged}

// SectionID returns that of the heading under which a change goes.
func SectionID(c record.Change) string {
	if slices.Contains(silentKinds, c.Kind) && !c.Generator {
		return "defaults"
	}
	return string(c.Severity)
}

// Sections arranges sorted changes for reading, gravest first. Empty sections are left out.
func Sections(changes []record.Change) []Section { return arrange(Headings, Rows(changes), SectionID) }

// StackHeadings are the sections of a report on a stack.
var StackHeadings = []Section{
	{ID: "breaks", Severity: record.Breaking, Title: "Breaks your stack"},
	{ID: "changes", Severity: record.Notice, Title: "Changes your stack with no compile error"},
	{ID: "unsure", Title: "Your stack does not tell"},
	{ID: "values", Severity: record.Docs, Title: "Docs on values that your stack sets"},
}

// StackSections arranges changes by their verdicts, and leaves out those that do not affect the stack.
func StackSections(changes []record.Change) []Section {
	return arrange(StackHeadings, Rows(changes), StackSectionID)
}

// StackSectionID is SectionID for a change with a verdict.
func StackSectionID(c record.Change) string {
	switch {
	case c.Doubt != "":
		return "unsure"
	case c.InStack && len(c.Callouts) > 0:
		return "values"
	}
	return cmp.Or(string(c.Verdict), string(record.Unaffected))
}

func arrange(headings []Section, rows []Row, sectionID func(record.Change) string) []Section {
	var sections []Section
	for _, section := range headings {
		own := filter(rows, func(row *Row) bool { return sectionID(row.Change) == section.ID })
		if section.Count = len(own); section.Count > 0 {
			section.Groups = setThenRead(own)
			sections = append(sections, section)
		}
	}
	return sections
}

// setThenRead groups the rows about what a program sets or names before those about what it reads.
func setThenRead(rows []Row) []Group {
	set := filter(rows, func(row *Row) bool { return row.When != record.Read })
	read := filter(rows, func(row *Row) bool { return row.When == record.Read })
	first, second := group(set), group(read)
	if len(first) > 0 && len(second) > 0 {
		second[0].Divider = onlyReads
	}
	return append(first, second...)
}

func group(rows []Row) []Group {
	var groups []Group
	shared, own := foldEntities(rows, nil)
	for _, rows := range byEntity(own) {
		groups = append(groups, Group{Token: rows[0].Token, Name: rows[0].Name(), Rows: foldPaths(rows)})
	}
	if len(shared) > 0 {
		return slices.Insert(groups, 0, Group{Name: manyEntities, Rows: shared})
	}
	return groups
}

// byEntity cuts sorted rows into those of each entity.
func byEntity(rows []Row) (lists [][]Row) {
	for len(rows) > 0 {
		n := 1
		for n < len(rows) && rows[n].Token == rows[0].Token {
			n++
		}
		lists, rows = append(lists, rows[:n]), rows[n:]
	}
	return lists
}

// filter returns the rows that pass a test. Rows are large, so it copies each once.
func filter(rows []Row, passes func(*Row) bool) []Row {
	var indexes []int
	for i := range rows {
		if passes(&rows[i]) {
			indexes = append(indexes, i)
		}
	}
	kept := make([]Row, len(indexes))
	for n, i := range indexes {
		kept[n] = rows[i]
	}
	return kept
}
