package release

import (
	"html/template"
	"slices"
	"strings"

	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/report/phrase"
	"github.com/annals-archive/annals/generator/internal/site/address"
	"github.com/annals-archive/annals/generator/internal/site/frame"
	"github.com/annals-archive/annals/generator/internal/site/markup"
	"github.com/annals-archive/annals/generator/internal/site/parts"
	"github.com/annals-archive/annals/generator/internal/text/plaintext"
)

// wordDiffBytes bounds the word diffs on one page. Past it a docs change still has its row, its anchor and its
// link to the lines; a major release can reword 30,000 properties.
const wordDiffBytes = 1_500_000

type sectionView struct {
	phrase.Section
	SpareAnchor string // see releaseView.SpareAnchors
	Groups      []groupView
	// Callouts are the docs changes that give valid values or a default. They stand outside the fold.
	Callouts []groupView
	// Clipped says that some word diffs were left to the line diffs.
	Clipped bool
	Notes   *noteSection // in place of changes
}

// groupView is the rows of one entity; or, with no Token, the rows that each stand for many.
type groupView struct {
	ID, Token, Module string
	Formerly          string // the tokens that it was renamed from, with spaces between
	Divider           string
	Link              frame.Link
	Labels            []string
	Rows              []parts.ChangeRow
}

// changeList makes the sections of a release's page.
type changeList struct {
	*job
	pg       *frame.Page
	taken    parts.Anchors
	anchors  parts.ChangeAnchors
	budget   int                 // what is left of wordDiffBytes
	formerly map[string][]string // the tokens that each was renamed from
}

func (j *job) newChangeList(pg *frame.Page) *changeList {
	l := &changeList{
		job: j, pg: pg, taken: parts.Anchors{}, anchors: parts.NewChangeAnchors(j.r.Changes), budget: wordDiffBytes, formerly: map[string][]string{},
	}
	for _, c := range j.r.Changes {
		if c.Kind == record.Renamed {
			l.formerly[c.Token] = append(l.formerly[c.Token], c.Before)
		}
	}
	return l
}

func (l *changeList) sections(sections []phrase.Section) []sectionView {
	views := make([]sectionView, len(sections))
	for i, section := range sections {
		views[i] = l.section(section)
	}
	return views
}

func (l *changeList) section(section phrase.Section) sectionView {
	// An entity's anchor goes to a group of its own, rather than to its line in a folded row that comes before.
	ids := make([]string, len(section.Groups))
	for i, group := range section.Groups {
		if group.Token != "" {
			ids[i] = l.taken.Claim(address.ChangeAnchor(group.Token, "", ""))
		}
	}
	view := sectionView{Section: section}
	for i, group := range section.Groups {
		plain := l.group(group)
		called := plain
		for k := range group.Rows {
			row := &group.Rows[k]
			if len(row.Callouts) > 0 {
				called.Rows = append(called.Rows, l.row(row, ""))
				continue
			}
			var words template.HTML
			if row.Kind == record.DocsChanged && l.budget > 0 {
				words = markup.WordDiff(row.Before, row.After)
				l.budget -= len(words)
			} else if row.Kind == record.DocsChanged {
				view.Clipped = true
			}
			plain.Rows = append(plain.Rows, l.row(row, words))
		}
		if len(called.Rows) > 0 {
			called.ID = ids[i]
			view.Callouts = append(view.Callouts, called)
		} else {
			plain.ID = ids[i]
		}
		if len(plain.Rows) > 0 {
			view.Groups = append(view.Groups, plain)
		}
	}
	return view
}

func (l *changeList) group(group phrase.Group) groupView {
	view := groupView{Token: group.Token, Divider: group.Divider, Link: frame.Link{Text: plaintext.Printable(group.Name)}}
	if group.Token != "" {
		e := l.r.Entity(group.Token)
		view.Module, view.Labels, view.Formerly = parts.ModuleOf(e), parts.Labels(e), strings.Join(l.formerly[group.Token], " ")
		view.Link.Href = l.addresses[group.Token].VersionLink(l.pg, l.r.Version)
	}
	return view
}

// row returns the view of a row, with its word diff if it has one.
func (l *changeList) row(row *phrase.Row, words template.HTML) parts.ChangeRow {
	replacement := l.addresses.ReplacementLink(l.pg, row.Change, l.formerly[row.Token] != nil)
	if len(row.OtherEntities) > 0 {
		if !row.ReplacedByEntity() {
			replacement = "" // each entity has its own
		}
		view := parts.NewChangeRow(*row, replacement)
		view.Detail += words + l.entities(row)
		return view
	}
	view := parts.NewChangeRow(*row, replacement)
	view.ID, view.OtherID = l.claim(row)
	view.Self = l.pg.To(l.pg.Address, l.anchors.Of(&row.Change, row.Side))
	if row.Kind == record.Added && row.Path == "" {
		view.Detail = markup.Docs(parts.Opening(l.r.AddedDocs[row.Token]))
	}
	view.Detail += words + parts.OtherPaths(*row, l.claim)
	if row.Kind == record.Renamed {
		view.OtherID = l.taken.Claim(address.ChangeAnchor(row.Before, "", ""))
		view.Links = append(view.Links, frame.Link{Text: "former name", Href: l.addresses[row.Before].VersionLink(l.pg, l.r.Version)})
	}
	view.Links = slices.Concat(view.Links, []frame.Link{{Text: "timeline", Href: l.onTimeline(row)}}, l.lines(row))
	return view
}

// claim returns the anchors of a row: that of its side, and the output's too if it stands for both.
func (l *changeList) claim(row *phrase.Row) (id, otherID string) {
	id = l.taken.Claim(l.anchors.Of(&row.Change, row.Side))
	if row.Both {
		otherID = l.taken.Claim(l.anchors.Of(&row.Change, api.Output))
	}
	return id, otherID
}

func (l *changeList) onTimeline(row *phrase.Row) template.URL {
	at := l.addresses[row.Token]
	if row.Path != "" && l.r.Headings.Entities[row.Token] != nil && l.r.BaseHeadings.Entities[row.Token] != nil {
		return at.PropertyLink(l.pg, row.Side, row.Path)
	}
	return at.VersionLink(l.pg, l.r.Version)
}

// lines returns the link to a row's line diff, or to its file in the list where the site has no lines of that.
func (l *changeList) lines(row *phrase.Row) []frame.Link {
	target := l.changeTargets[row]
	if target == nil {
		return nil
	}
	text := "lines"
	if target.Page == 0 {
		text = "file"
	}
	return []frame.Link{{Text: text, Href: l.pg.To(l.linesAddress(target.Page), target.Anchor)}}
}
