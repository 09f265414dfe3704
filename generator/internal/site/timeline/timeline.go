package timeline

import (
	"cmp"
	"html/template"
	"strings"

	"github.com/annals-archive/annals/generator/internal/derive/history"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/report/phrase"
	"github.com/annals-archive/annals/generator/internal/site/address"
	"github.com/annals-archive/annals/generator/internal/site/frame"
	"github.com/annals-archive/annals/generator/internal/site/markup"
	"github.com/annals-archive/annals/generator/internal/site/output"
	"github.com/annals-archive/annals/generator/internal/site/parts"
	"github.com/annals-archive/annals/generator/internal/site/search"
	"github.com/annals-archive/annals/generator/internal/store/cache"
	"github.com/annals-archive/annals/generator/internal/text/plaintext"
)

type timelineView struct {
	Name      string
	Tokens    []string
	Terraform string
	Labels    []string
	Standing  standingView
	Docs      template.HTML // the first paragraph
	MoreDocs  template.HTML
	Compare   template.URL
	Gap       string // says which releases may lack notes
	Events    []eventView
	Trees     []treeView
}

// timelineInput is all that a timelinePage is rendered from.
type timelineInput struct {
	frame.Provider
	address   string
	timelines []*history.Excerpt
	addresses parts.Addresses // of their own tokens, and those that they point to
	lacking   []string        // the versions that had the entity and may lack notes
	docs      cache.Unhashed[*markup.DocsCache]
}

func (p *entities) inputOf(page *Page) *timelineInput {
	in := &timelineInput{Provider: p.Provider, address: page.Address, addresses: parts.Addresses{}, docs: cache.NewUnhashed(&p.docs)}
	for _, t := range page.Timelines {
		in.timelines = append(in.timelines, t.Excerpt())
		in.addresses.AddRelated(t, p.addresses)
	}
	for _, r := range p.lackingNotes {
		if e := r.Entity(page.lead()); e != nil && e.Kind != api.Export {
			in.lacking = append(in.lacking, r.Version)
		}
	}
	return in
}

func (in *timelineInput) load() (timelines []*history.LoadedTimeline, err error) {
	timelines = make([]*history.LoadedTimeline, len(in.timelines))
	for i, t := range in.timelines {
		if timelines[i], err = t.Load(); err != nil {
			return nil, err
		}
	}
	return timelines, nil
}

// href returns the link to the page from its provider's folder.
func (in *timelineInput) href() string { return strings.TrimPrefix(in.address, in.At.Dir()) }

func (in *timelineInput) render(out *output.Section) (found indexed, err error) {
	timelines, err := in.load()
	if err != nil {
		return found, err
	}
	lead := timelines[0]
	name := plaintext.Printable(lead.Entity.Spelling())
	pg := in.NewPage(in.address, "timeline", name+" · "+in.Name, "Every change to "+name+" in "+in.Name+", release by release.")
	first, more := description(lead.Entity.Docs)
	taken := parts.Anchors{}
	view := timelineView{
		Name: name, Labels: parts.Labels(lead.Entity), Standing: in.standing(pg, lead), Docs: markup.Docs(first), MoreDocs: markup.Docs(more),
		Compare: template.URL(address.Filtered(string(pg.To(in.At.Compare(), "")), lead.Token)),
		Events:  in.events(pg, timelines, taken),
	}
	if len(in.lacking) > 0 {
		view.Gap = phrase.IncompleteNotes + phrase.List(in.lacking) + "."
	}
	for _, t := range timelines {
		found.Entries = append(found.Entries, search.NewEntry(t, in.href()))
		view.Tokens = append(view.Tokens, plaintext.Printable(t.Token))
		view.Terraform = cmp.Or(view.Terraform, plaintext.OneLine(t.TerraformName))
		view.Trees = append(view.Trees, in.tree(pg, t, taken))
	}
	return found, in.WritePage(out, pg, view)
}

// standingView is the view of the "standing" template: whether an entity is deprecated or gone, and what replaces it.
type standingView struct {
	Kind         string
	Gone         frame.Link // the last release to have it, if the latest does not
	Unread       bool       // the latest may have it after all
	NameLivesOn  string     // said in place of calling it gone
	Deprecated   string
	Deprecation  template.HTML
	Successor    template.HTML
	Predecessors []template.HTML
}

func (in *timelineInput) standing(pg *frame.Page, t *history.LoadedTimeline) standingView {
	view := standingView{Kind: t.Entity.Kind.Noun(), Gone: in.ReleaseLink(pg, t.LastSeen), Unread: t.Unread}
	if t.NameLivesOn {
		view.NameLivesOn = phrase.NameLivesOn
	}
	if d := t.Deprecation; d != nil {
		view.Deprecated, view.Deprecation = phrase.Deprecated(*d), markup.Docs(d.Message)
	}
	if next := t.Successor; next != nil {
		view.Successor = markup.LinkedSentence(phrase.Successor(t.Token, t.Entity.Kind, *next), next.Name, in.addresses[next.Token].Link(pg))
	}
	for _, former := range t.Predecessors {
		if at := in.addresses[former.Token]; at != in.addresses[t.Token] {
			view.Predecessors = append(view.Predecessors, markup.LinkedSentence(phrase.Predecessor(former), former.Name, at.Link(pg)))
		}
	}
	return view
}
