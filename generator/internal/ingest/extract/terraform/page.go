package terraform

import (
	"regexp"
	"strings"

	"github.com/annals-archive/annals/generator/internal/ingest/archive"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/text/plaintext"
)

// PageFolders are where a repository has the docs pages of each kind of entity, in the registry's older layout and in its
// newer one.
var PageFolders = map[api.EntityKind][]string{
	api.Resource:   {"website/docs/r", "docs/resources"},
	api.DataSource: {"website/docs/d", "docs/data-sources"},
	api.Ephemeral:  {"website/docs/ephemeral-resources", "docs/ephemeral-resources"},
	api.Function:   {"website/docs/functions", "docs/functions"},
	api.Provider:   {"website/docs", "docs"},
}

// iamEnding is what tells apart the resources that share one page.
var iamEnding = regexp.MustCompile(`_iam_(?:binding|member|policy|audit_config)$`)

// PageOf returns the path of an entity's page among those that exist, or nothing.
func PageOf(kind api.EntityKind, name string, exists func(path string) bool) string {
	_, short, _ := strings.Cut(name, "_")
	stems := []string{short, name, iamEnding.ReplaceAllString(short, "_iam"), iamEnding.ReplaceAllString(name, "_iam")}
	switch kind {
	case api.Provider:
		stems = []string{"index"}
	case api.Function:
		stems = []string{name}
	}
	for _, stem := range stems {
		for _, folder := range PageFolders[kind] {
			for _, ending := range []string{".html.markdown", ".md", ".markdown", ".html.md"} {
				if path := folder + "/" + stem + ending; exists(path) {
					return path
				}
			}
		}
	}
	return ""
}

// Pages returns the paths of the pages of a schema's entities, among those that exist.
func Pages(schema *archive.Tree, exists func(path string) bool) (paths []string) {
	for _, file := range schema.Files {
		if page := PageOf(groupOf(file.Path).Kind, nameInPath(file.Path), exists); page != "" {
			paths = append(paths, page)
		}
	}
	return paths
}

// page is what a docs page says. Pages are written for the registry's lenient renderer, and their lists are often not
// Markdown's, so they are read by the line.
type page struct {
	category     string
	introduction string
	lists        []*list
}

// list is the items under one heading or opening sentence.
type list struct {
	top    bool     // they are the entity's own
	blocks []string // else the names or dotted paths of those that it says it describes, if it does
	anchor string   // a path joined by underscores, where the page gives one
	items  []*item
}

type item struct {
	name  string
	lines []string
	// own is how many of the lines come before any item inside it.
	own   int
	inner *list
}

var (
	frontMatter = regexp.MustCompile(`(?s)\A\s*---\n.*?\n---[ \t]*\n`)
	subcategory = regexp.MustCompile(`(?m)^subcategory:[ \t]*["']?(.*?)["']?[ \t]*$`)
	title       = regexp.MustCompile(`(?m)\A(?s:.*?)^# .*\n`)
	heading     = regexp.MustCompile(`(?m)^#{1,6} `)
	itemStart   = regexp.MustCompile("^([ \t]*)[*+-][ \t]+(?:<a [^>]*>(?:</a>)?)?[*\\[]*`(\\w+)`(?:\\]\\([^)]*\\))?\\**(?:</a>)?[ \t]*(?:[-–—:]|$|(\\(|[A-Z]))[ \t]*(.*)")
	// ownHeading heads the lists of the entity's own members, and otherHeading what is no reference at all.
	ownHeading   = regexp.MustCompile(`(?i)^(?:(?:required |optional |additional )?(?:arguments?|attributes?)(?: references?)?|schema)\W*$`)
	otherHeading = regexp.MustCompile(`(?i)^(?:example|import)`)
	// goesOn matches the headings and sentences that part one block's members by whether they are required.
	goesOn = regexp.MustCompile(`(?i)^\W*(?:required|optional|read-only)\W*$|^(?:the following|th(?:is|e) (?:\w+ )?(?:resource|data source) (?:also )?(?:supports|exports)|in addition to)`)
	// opensList matches a sentence that introduces a block's members.
	opensList  = regexp.MustCompile(`(?i):\W*$|\b(?:supports?|exports?|contains?|has|allows?)\b.*\b(?:following|timeouts)|^<a `)
	quoted     = regexp.MustCompile("`([\\w.]+)`")
	anchor     = regexp.MustCompile(`<a (?:name|id)="nested_(\w+)"`)
	callout    = regexp.MustCompile(`^(?:[-~!]>|>|\*\*Note)`)
	plainWords = regexp.MustCompile(`(?i)^([\w. ]+?)(?: (?:configuration|argument|attribute|nested|block|reference)s?)*$`)
)

func firstGroup(pattern *regexp.Regexp, text string) string {
	if match := pattern.FindStringSubmatch(text); match != nil {
		return match[1]
	}
	return ""
}

func parsePage(text string) *page {
	text = plaintext.Salvage(text)
	front := frontMatter.FindString(text)
	body := text[len(front):]
	p := &page{category: strings.Clone(firstGroup(subcategory, front))}
	body = body[len(title.FindString(body)):]
	if at := heading.FindStringIndex(body); at != nil {
		p.introduction, body = strings.Clone(strings.TrimSpace(body[:at[0]])), body[at[0]:]
	}
	r := pageReader{page: p}
	for line := range strings.Lines(body) {
		r.read(strings.TrimRight(line, " \t\n"))
	}
	return p
}

type pageReader struct {
	*page
	list   *list // nil outside the reference
	item   *item // that the next line may belong to
	indent int   // of that
	fenced bool
	blank  bool // the last line was
}

func (r *pageReader) read(line string) {
	trimmed := strings.TrimSpace(line)
	fence := strings.HasPrefix(trimmed, "```")
	switch match := itemStart.FindStringSubmatch(line); {
	case fence || r.fenced:
		r.fenced, r.item = r.fenced != (fence && strings.Count(trimmed, "```") == 1), nil
	case heading.MatchString(line):
		r.readHeading(line)
	case r.list == nil:
	case match != nil:
		r.readItem(len(match[1]), match[2], match[3]+match[4], line)
	case r.item != nil && (trimmed == "" || line[0] == ' ' || line[0] == '\t' || !r.blank && !r.namesBlock(line)):
		r.extend(line)
	default:
		r.item = nil
		if opensList.MatchString(trimmed) && !callout.MatchString(trimmed) && (r.namesBlock(trimmed) || !goesOn.MatchString(trimmed)) {
			r.open(trimmed)
		}
	}
	r.blank = trimmed == ""
}

func (r *pageReader) namesBlock(line string) bool {
	return opensList.MatchString(line) && quoted.MatchString(line) && (strings.Contains(line, "block") || r.blank)
}

func (r *pageReader) begin(l *list) {
	r.list, r.item, r.lists = l, nil, append(r.lists, l)
}

func (r *pageReader) readHeading(line string) {
	words := strings.TrimSpace(strings.Trim(line, "#"))
	switch r.item = nil; {
	case ownHeading.MatchString(words):
		r.begin(&list{top: true})
	case otherHeading.MatchString(words) && !strings.Contains(words, "_"):
		r.list = nil
	case r.list == nil && !strings.EqualFold(words, "timeouts"), goesOn.MatchString(words):
	default:
		r.open(words)
		if name := firstGroup(plainWords, words); len(r.list.blocks) == 0 && name != "" {
			r.list.blocks = []string{strings.ReplaceAll(strings.ToLower(name), " ", "_")}
		}
	}
}

// open begins the list that some words introduce. Under a heading that names a block, a sentence need not.
func (r *pageReader) open(words string) {
	l := &list{anchor: firstGroup(anchor, words)}
	subject, _, _ := strings.Cut(words, " support")
	for _, match := range quoted.FindAllStringSubmatch(subject, -1) {
		l.blocks = append(l.blocks, match[1])
	}
	if len(l.blocks) == 0 && r.list != nil && len(r.list.items) == 0 && !r.list.top {
		l.blocks = r.list.blocks
	}
	r.begin(l)
}

func (r *pageReader) readItem(indent int, name, text, line string) {
	added := &item{name: name, lines: []string{text}, own: 1}
	if r.item == nil || indent <= r.indent+1 {
		r.list.items, r.item, r.indent = append(r.list.items, added), added, indent
		return
	}
	// An item inside another is a member of that block, or one of the values of that attribute.
	if r.item.inner == nil {
		r.item.inner = &list{blocks: []string{r.item.name}}
		r.lists = append(r.lists, r.item.inner)
	}
	r.item.inner.items, r.item.lines = append(r.item.inner.items, added), append(r.item.lines, strings.TrimSpace(line))
}

func (r *pageReader) extend(line string) {
	line = strings.TrimSpace(line)
	if r.item.lines = append(r.item.lines, line); r.item.inner == nil {
		r.item.own++
		return
	}
	last := r.item.inner.items[len(r.item.inner.items)-1]
	last.lines, last.own = append(last.lines, line), last.own+1
}
