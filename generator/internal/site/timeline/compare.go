package timeline

import (
	"html/template"
	"strconv"

	"github.com/annals-archive/annals/generator/internal/derive/apidiff"
	"github.com/annals-archive/annals/generator/internal/derive/history"
	"github.com/annals-archive/annals/generator/internal/derive/naming"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/report/phrase"
	"github.com/annals-archive/annals/generator/internal/site/address"
	"github.com/annals-archive/annals/generator/internal/site/frame"
	"github.com/annals-archive/annals/generator/internal/site/output"
	"github.com/annals-archive/annals/generator/internal/site/parts"
	"github.com/annals-archive/annals/generator/internal/site/tracks"
	"github.com/annals-archive/annals/generator/internal/text/plaintext"
)

type compareView struct {
	Provider  string
	Index     template.URL
	Releases  template.URL
	Terraform bool
}

// hrefFromCompare returns the link from the compare page to a token's timeline.
func (p *entities) hrefFromCompare(token string) string {
	return string(p.addresses[token].Link(&frame.Page{Address: p.At.Compare()}))
}

// comparedPieces returns what a page's timelines add to the compare page. It is a section of its own, with no files,
// because a piece counts releases by their index: a backport changes it, and leaves the page alone.
func (p *entities) comparedPieces(out *output.Section, page *Page, excerpts []*history.Excerpt) ([]*tracks.Piece, error) {
	var inputs []*tracks.Input
	for i, t := range page.Timelines {
		inputs = append(append(inputs, p.tracks.Of(t, excerpts[i])), p.tracks.Renames(t, excerpts[i])...)
	}
	return output.Render(out, "compare "+page.Address, inputs, makePieces)
}

func makePieces(inputs []*tracks.Input, _ *output.Section) (pieces []*tracks.Piece, err error) {
	pieces = make([]*tracks.Piece, len(inputs))
	for i, in := range inputs {
		if pieces[i], err = in.Piece(); err != nil {
			return nil, err
		}
	}
	return pieces, nil
}

func (p *entities) writeCompare(out *output.Section, pieces []*tracks.Piece) (err error) {
	pg := p.NewPage(p.At.Compare(), "compare", "Compare versions of "+p.Name,
		"The net change between any two archived versions of "+p.Name+", for the resources that you use.")
	write := func(name string, value any) (string, error) {
		return p.WriteShard(out, address.ProviderData(p.At, "compare", name), value)
	}
	var language api.Language
	if latest := p.history.Latest; latest != nil {
		language = latest.Language
	}
	index := tracks.Index{
		Provider: p.Name, Releases: []tracks.ListedRelease{}, Wording: phrase.Words(language), Terraform: language.IsTerraform(),
		OtherPaths: tracks.PathLimits{Paths: apidiff.MaxOtherPaths, Steps: apidiff.MaxPathSteps},
	}
	needs, requirements := p.tracks.Requirements()
	index.Requirements = make([]string, len(requirements))
	for n, from := range requirements {
		if index.Requirements[n], err = write("needs-"+strconv.Itoa(n), from); err != nil {
			return err
		}
	}
	var notes tracks.Notes
	reverts := revertsOf(p.history)
	for _, r := range p.history.Releases {
		release := p.comparedRelease(pg, r)
		release.Needs = needs[r.Index]
		if own := p.comparedNotes(r, reverts); len(own) > 0 {
			if release.Notes, err = write("notes", own); err != nil {
				return err
			}
			notes = append(notes, own...)
		}
		if r == p.history.Latest {
			index.Latest, index.Package = r.Index, r.Name
		}
		index.Releases = append(index.Releases, release)
	}
	if index.Notes, err = tracks.WriteNotes(notes, write); err != nil {
		return err
	}
	for _, piece := range pieces {
		names := p.history.Timeline(piece.Token).Names()
		piece.Terraform, piece.Successor = names.Terraform, names.Successor
	}
	if index.Layout, err = tracks.WriteShards(pieces, write); err != nil {
		return err
	}
	if err := frame.WriteData(out, p.At.CompareIndex(), index); err != nil {
		return err
	}
	return p.WritePage(out, pg, compareView{p.Name, pg.To(p.At.CompareIndex(), ""), pg.To(p.At.Index(), ""), index.Terraform})
}

func (p *entities) comparedRelease(pg *frame.Page, r *history.Release) tracks.ListedRelease {
	release := tracks.ListedRelease{
		Version: r.Version, Href: string(pg.To(p.At.Release(r.Version).Index(), "")), Day: frame.Day(r.Date), Base: -1, Skips: r.Skipped > 0,
		Language: r.Language, Coverage: r.Headings.Coverage(), Secrets: r.Secrets,
		OlderReader: r.Reader < api.ExportsReader, LacksNotes: phrase.LacksNotes(r.NoteGaps),
	}
	if r.Base != nil {
		release.Base = r.Base.Index
	}
	if r.Tag != nil {
		release.Pin = plaintext.OneLine(r.Tag.Pin)
	}
	for _, w := range r.Warnings {
		switch w.Rule {
		case record.RuleBreakingInMinor, record.RuleOutOfOrder: // these are about the step from its base alone
		case record.RuleYanked, record.RuleWithdrawn, record.RuleDigestChanged, record.RuleRecordMismatch, record.RuleUnreadFile:
			release.Warnings = addWarning(release.Warnings, w)
		default:
			release.Brings = addWarning(release.Brings, w)
		}
	}
	return release
}

// addWarning adds a warning's message to a release's first few. A release may have one for each of a thousand files.
func addWarning(messages []string, w record.Warning) []string {
	const most, longest = 5, 300
	switch {
	case len(messages) < most:
		return append(messages, plaintext.Clip(plaintext.OneLine(w.Message), longest))
	case len(messages) == most:
		return append(messages, "Its page has more.")
	}
	return messages
}

// revertsOf returns, for each note that a later release takes back, the version of that release.
func revertsOf(h *history.History) map[*record.Note]string {
	reverts := map[*record.Note]string{}
	for _, r := range h.Releases {
		for _, note := range r.Notes {
			if !naming.IsRevert(note) {
				continue
			}
			for earlier := r; earlier != nil; earlier = earlier.Base {
				if i := naming.Reverted(note, earlier.Notes); i >= 0 {
					reverts[&earlier.Notes[i]] = r.Version
					break
				}
			}
		}
	}
	return reverts
}

// comparedNotes returns a release's notes for the compare page.
func (p *entities) comparedNotes(r *history.Release, reverts map[*record.Note]string) (notes tracks.Notes) {
	for i, note := range r.Notes {
		row := parts.NewNoteRow(r.Stored, note)
		var named []tracks.Named
		for _, token := range note.Tokens {
			entity := tracks.Entity{Token: token, Kind: r.Entity(token).Kind, Names: []string{api.ShortName(token)}}
			named = append(named, tracks.Named{Entity: entity, Href: p.hrefFromCompare(token)})
		}
		notes = append(notes, tracks.Note{
			Version: r.Version, Order: i, Topic: row.Topic.ID, Open: row.Topic.Open, Named: named,
			Service: note.Service, Properties: note.Properties, RevertedBy: reverts[&r.Notes[i]], Gist: phrase.Gist(note),
			Title: row.Title, HTML: string(row.Quote),
			Author: row.Author, Source: row.Source.Text, Href: string(row.Source.Href), Anchor: parts.NoteAnchor(note),
		})
	}
	return notes
}
