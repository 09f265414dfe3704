package timeline

import (
	"cmp"
	"html/template"
	"slices"
	"strings"

	"github.com/annals-archive/annals/generator/internal/derive/history"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/report/phrase"
	"github.com/annals-archive/annals/generator/internal/site/address"
	"github.com/annals-archive/annals/generator/internal/site/frame"
	"github.com/annals-archive/annals/generator/internal/site/markup"
	"github.com/annals-archive/annals/generator/internal/site/parts"
	"github.com/annals-archive/annals/generator/internal/text/plaintext"
)

// treeView is an entity's properties: those it has as a tree, and those it has lost as a list.
type treeView struct {
	Title   string
	Current propertyRows
	Former  propertyRows
}

// propertyRow is one path, on either side or both.
type propertyRow struct {
	ID, OtherID string
	Name, Wire  string
	Type        string
	Traits      string // "input/output, required"
	Deprecated  bool
	Gone        bool   // the latest release lacks it
	Since       string // for a property that is as old as the archive, which has no change to link to
	Dates       []frame.Link
	Docs        template.HTML
	SameAs      frame.Link
	Partly      bool // it and SameAs have only some of their types in common
	Children    propertyRows

	first *history.Property
}

// treeBuilder makes the treeView of one timeline.
type treeBuilder struct {
	*timelineInput
	pg       *frame.Page
	timeline *history.LoadedTimeline
	taken    parts.Anchors
	causes   causes
	replaced map[history.Place]replacedBy
}

func (in *timelineInput) newTreeBuilder(pg *frame.Page, t *history.LoadedTimeline, taken parts.Anchors) treeBuilder {
	return treeBuilder{in, pg, t, taken, newCauses(t.Events), findReplacements(t.Events)}
}

func (in *timelineInput) tree(pg *frame.Page, t *history.LoadedTimeline, taken parts.Anchors) treeView {
	b := in.newTreeBuilder(pg, t, taken)
	view := treeView{Title: "Properties"}
	if api.TerraformGroupOf(t.Token) != nil {
		view.Title = "Arguments and attributes"
	}
	if len(in.timelines) > 1 {
		view.Title += " of " + plaintext.Printable(t.Token)
	}
	if t.LastSeen != "" {
		view.Title += " in " + t.LastSeen
	}
	current, former := map[string]*propertyRow{}, map[string]*propertyRow{}
	for _, property := range t.Tree.Properties {
		switch row := current[property.Path]; {
		case property.Now == nil:
			if row := b.former(property, former[property.Path]); row != nil {
				former[property.Path] = row
				view.Former = append(view.Former, row)
			}
		case row != nil:
			b.addOutput(row, property)
		default:
			row = b.current(property)
			current[property.Path] = row
			siblings := &view.Current
			if property.Parent != nil && current[property.Parent.Path] != nil {
				siblings = &current[property.Parent.Path].Children
			}
			*siblings = append(*siblings, row)
		}
	}
	for path, lost := range former {
		if row := current[path]; row != nil { // it lives on as the other side
			date := lost.Dates[0]
			date.Text = lost.Traits + " " + date.Text
			row.Dates, row.Docs = append(row.Dates, date), row.Docs+b.replacement(lost.first)
		}
	}
	sortRows(view.Current)
	sortRows(view.Former)
	return view
}

func sortRows(rows propertyRows) {
	slices.SortStableFunc(rows, func(a, b *propertyRow) int { return cmp.Compare(a.first.Path, b.first.Path) })
	for _, row := range rows {
		sortRows(row.Children)
	}
}

func (b treeBuilder) claim(p *history.Property) string {
	return b.taken.Claim(b.addresses[b.timeline.Token].Anchor(p.Side, p.Path))
}

func (b treeBuilder) current(p *history.Property) *propertyRow {
	now := p.Now
	row := &propertyRow{
		first: p, ID: b.claim(p), Name: now.Spelling(), Type: now.Type.String(),
		Traits: p.Side.Noun(b.timeline.Token), Docs: b.docs.Value.Render(now.Docs),
	}
	if since := b.since(p); since.Href == "" {
		row.Since = since.Text
	} else {
		row.Dates = append(row.Dates, since)
	}
	b.addTraits(row, p)
	if now.Local != "" {
		row.Wire = now.Name
	}
	b.deprecate(row, p)
	b.endWithEntity(row)
	row.Docs += enumList(now.Type)
	if other, whole := p.ListedUnder(); other != nil {
		row.SameAs = frame.Link{Text: other.LocalPath(), Href: b.pg.To(b.pg.Address, address.PropertyAnchor(string(p.Side), other.Path))}
		row.Partly = !whole
	}
	return row
}

// since dates a current property. It gives no link for one that is as old as the archive.
func (b treeBuilder) since(p *history.Property) frame.Link {
	since := p.Since()
	if since.Release.From == nil {
		return frame.Link{Text: "since " + since.Release.Version + " or earlier"}
	}
	return b.date("since", record.Added, p, since)
}

// deprecate marks the row of a current property, if that is deprecated.
func (b treeBuilder) deprecate(row *propertyRow, p *history.Property) {
	deprecation := p.Deprecation()
	if deprecation == nil {
		return
	}
	row.Deprecated = true
	date := b.date("deprecated in", record.Deprecated, p, p.DeprecatedSince())
	if deprecation.Evidence == record.FromDocs {
		date.Text += " (read from the docs)" // which the row shows already
	} else {
		row.Docs += markup.Docs(deprecation.Message)
	}
	row.Dates, row.Docs = append(row.Dates, date), row.Docs+b.replacement(p)
}

// endWithEntity marks a row whose entity the latest release lacks. A link to the row leaves the page's banner far above.
func (b treeBuilder) endWithEntity(row *propertyRow) {
	t := b.timeline
	if t.LastSeen == "" || t.NameLivesOn {
		return
	}
	date := b.ReleaseLink(b.pg, t.LastSeen)
	date.Text = "last seen in " + t.LastSeen
	if !t.Unread {
		row.Gone, date.Text = true, "gone with its "+t.Entity.Kind.Noun()+", "+date.Text
	}
	row.Dates = append(row.Dates, date)
}

// addOutput joins an output to the row of the input that has its path, and notes where the two differ.
func (b treeBuilder) addOutput(row *propertyRow, p *history.Property) {
	token := b.timeline.Token
	side := api.Output.Noun(token)
	row.OtherID = b.claim(p)
	row.Traits = phrase.BothSides(token) + strings.TrimPrefix(row.Traits, api.Input.Noun(token))
	if p.Now.Secret == api.Yes && row.first.Now.Secret != api.Yes {
		b.addTrait(row, p, phrase.Secret(token)+" "+side, record.SecretChanged, func(was *api.Property) api.Tristate { return was.Secret })
	}
	if output := p.Now.Type.String(); output != row.Type {
		row.Type += " (" + side + ": " + output + ")"
	}
	if since := p.Since(); since != row.first.Since() {
		row.Dates = append(row.Dates, b.date(side+" since", record.Added, p, since))
	}
	if !row.Deprecated && p.Deprecation() != nil {
		row.Dates = append(row.Dates, b.date(side+" deprecated in", record.Deprecated, p, p.DeprecatedSince()))
	}
}

// former returns the row of a lost property, or nil if it has joined that of its input, lost at the same time.
func (b treeBuilder) former(p *history.Property, input *propertyRow) *propertyRow {
	lastSeen, removedBy := p.End()
	date := frame.Link{Text: "last seen in " + lastSeen, Href: b.pg.To(b.At.Release(lastSeen).Index(), "")}
	if removedBy != nil {
		date = b.date("removed in", record.Removed, p, history.Start{Release: removedBy})
	}
	if input != nil && input.Dates[0].Text == date.Text {
		input.OtherID, input.Traits = b.claim(p), phrase.BothSides(b.timeline.Token)
		return nil
	}
	row := &propertyRow{
		first: p, ID: b.claim(p), Name: p.LocalPath(), Type: p.Latest().Property.Type.String(),
		Traits: p.Side.Noun(b.timeline.Token), Dates: []frame.Link{date}, Gone: removedBy != nil,
	}
	if earliest, had := p.IsAsOldAsTheArchive(); had {
		row.Since = "since " + earliest + " or earlier"
	}
	if row.Name != p.Path {
		row.Wire = p.Path
	}
	if deprecation := p.Deprecation(); deprecation != nil {
		row.Docs = parts.Quote(record.Change{Advice: deprecation.Message})
	}
	row.Docs += b.replacement(p)
	return row
}

// valuesShown bounds an enum's list; one of aws's has 800 members.
const valuesShown = 30

func enumList(t api.Type) template.HTML {
	values := t.AppendValues(nil)
	if len(values) == 0 {
		return ""
	}
	sentence := phrase.Sentence{"Values: "}
	for _, v := range values[:min(len(values), valuesShown)] {
		sentence = append(sentence, v.Value, ", ")
	}
	sentence[len(sentence)-1] = "."
	if len(values) > valuesShown {
		sentence[len(sentence)-1] = " and " + phrase.Number(len(values)-valuesShown) + " more."
	}
	return "<p>" + markup.Sentence(sentence) + "</p>"
}
