package release

import (
	"html/template"
	"slices"

	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/report/phrase"
	"github.com/annals-archive/annals/generator/internal/site/address"
	"github.com/annals-archive/annals/generator/internal/site/frame"
	"github.com/annals-archive/annals/generator/internal/site/markup"
	"github.com/annals-archive/annals/generator/internal/site/parts"
)

// wordDiffBytes bounds the word diffs on one page. Past it a docs change still has its row, its anchor and its
// link to the lines; a major release can reword 30,000 properties.
const wordDiffBytes = 1_500_000

// cardMaker makes the cards of a release's page.
type cardMaker struct {
	*job
	pg       *frame.Page
	taken    parts.Anchors
	anchors  parts.ChangeAnchors
	budget   int                 // what is left of wordDiffBytes
	clipped  bool                // some word diffs were left to the line diffs
	formerly map[string][]string // the tokens that each was renamed from
	silent   []silentLine
}

func (j *job) newCardMaker(pg *frame.Page) *cardMaker {
	m := &cardMaker{
		job: j, pg: pg, taken: parts.Anchors{}, anchors: parts.NewChangeAnchors(j.r.Changes), budget: wordDiffBytes, formerly: map[string][]string{},
	}
	for _, c := range j.r.Changes {
		if c.Kind == record.Renamed {
			m.formerly[c.Token] = append(m.formerly[c.Token], c.Before)
		}
	}
	return m
}

// words returns the word diff of a docs change, while the page has room.
func (m *cardMaker) words(row *phrase.Row) template.HTML {
	if row.Kind != record.DocsChanged || len(row.Callouts) > 0 {
		return ""
	}
	if m.budget <= 0 {
		m.clipped = true
		return ""
	}
	words := markup.WordDiff(row.Before, row.After)
	m.budget -= len(words)
	return words
}

func (m *cardMaker) note(note *record.Note) parts.NoteRow {
	row, anchor := parts.NewNoteRow(m.r.Stored, *note), parts.NoteAnchor(*note)
	row.ID, row.Self = m.taken.Claim(anchor), m.pg.To(m.pg.Address, anchor)
	return row
}

func (m *cardMaker) row(row *phrase.Row) parts.ChangeRow {
	words := m.words(row)
	replacement := m.addresses.ReplacementLink(m.pg, row.Change, m.formerly[row.Token] != nil)
	if len(row.OtherEntities) > 0 {
		if !row.ReplacedByEntity() {
			replacement = "" // each entity has its own
		}
		view := parts.NewChangeRow(*row, replacement)
		view.Detail += words + m.entities(row)
		for n := 1; view.ID == ""; n++ {
			view.ID = m.taken.Claim(address.SharedAnchor(string(row.Side), row.Path, string(row.Kind), n))
		}
		view.Self = m.pg.To(m.pg.Address, view.ID)
		return view
	}
	view := parts.NewChangeRow(*row, replacement)
	view.ID, view.OtherID = m.claim(row)
	view.Self = m.pg.To(m.pg.Address, m.anchors.Of(&row.Change, row.Side))
	if row.Kind == record.Added && row.Path == "" {
		view.Detail = markup.Docs(parts.Opening(m.r.AddedDocs[row.Token]))
	}
	view.Detail += words + parts.OtherPaths(*row, m.claim)
	if row.Kind == record.Renamed {
		view.OtherID = m.taken.Claim(address.ChangeAnchor(row.Before, "", ""))
		view.Links = append(view.Links, frame.Link{Text: "former name", Href: m.addresses[row.Before].VersionLink(m.pg, m.r.Version)})
	}
	view.Links = slices.Concat(view.Links, []frame.Link{{Text: "timeline", Href: m.onTimeline(row)}}, m.lines(row))
	return view
}

// claim returns the anchors of a row: that of its side, and the output's too if it stands for both.
func (m *cardMaker) claim(row *phrase.Row) (id, otherID string) {
	id = m.taken.Claim(m.anchors.Of(&row.Change, row.Side))
	if row.Both {
		otherID = m.taken.Claim(m.anchors.Of(&row.Change, api.Output))
	}
	return id, otherID
}

func (m *cardMaker) onTimeline(row *phrase.Row) template.URL {
	at := m.addresses[row.Token]
	if row.Path != "" && m.r.Headings.Entities[row.Token] != nil && m.r.BaseHeadings.Entities[row.Token] != nil {
		return at.PropertyLink(m.pg, row.Side, row.Path)
	}
	return at.VersionLink(m.pg, m.r.Version)
}

// lines returns the link to a row's line diff, or to its file in the list where the site has no lines of that.
func (m *cardMaker) lines(row *phrase.Row) []frame.Link {
	target := m.changeTargets[row]
	if target == nil {
		return nil
	}
	text := "lines"
	if target.Page == 0 {
		text = "file"
	}
	return []frame.Link{{Text: text, Href: m.pg.To(m.linesAddress(target.Page), target.Anchor)}}
}
