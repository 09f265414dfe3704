package history

import (
	"errors"
	"maps"
	"slices"

	"github.com/annals-archive/annals/generator/internal/derive/naming"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/model/version"
	"github.com/annals-archive/annals/generator/internal/store"
)

// outlineNotes takes the spans that lead from the base to the release. There is one, unless releases between the two
// have left the site since the repositories were last read.
func (r *Step) outlineNotes(spans []*store.SpanEntry) {
	r.spans = spans
	if len(spans) == 0 {
		reason := "the repositories have not been read for the step from " + r.From.Version
		r.NoteGaps = []record.NoteGap{{Part: record.ChangelogPart, Version: r.Version, Reason: reason}}
		return
	}
	for _, span := range spans {
		r.LeftOut.Add(span.LeftOut)
		for _, gap := range span.Gaps {
			if !slices.Contains(r.NoteGaps, gap) {
				r.NoteGaps = append(r.NoteGaps, gap)
			}
		}
	}
	if !slices.ContainsFunc(spans, func(span *store.SpanEntry) bool { return span.Upstream == nil }) {
		r.Upstream = &record.UpstreamRange{From: spans[len(spans)-1].Upstream.From, To: spans[0].Upstream.To}
	}
}

// Repository returns the https page of the repository that a source's notes are from, or nothing.
func (r *Stored) Repository(source record.NoteSource) string {
	if source == record.FromProvider && !r.Language.IsTerraform() {
		return r.Facts.Repository
	}
	if r.Tag == nil {
		return ""
	}
	return r.Tag.UpstreamURL
}

// placeNotes returns the release's notes, each with its entities, and by token the Terraform names that they used.
func (r *Step) placeNotes(own, base whole) (notes []record.Note, used map[string]string, err error) {
	quotes, err := r.quotes()
	if len(quotes) == 0 || err != nil {
		return nil, nil, err
	}
	index := naming.NewIndex(naming.Names{API: own.API, Tag: own.tag}, naming.Names{API: base.API, Tag: base.tag})
	used = map[string]string{}
	for _, q := range quotes {
		if q.Tokens = index.Tokens(q.Mentions); len(q.Tokens) == 0 {
			q.Service = index.Service(q.Note)
		}
		notes = append(notes, q.Note)
		for _, m := range q.Mentions {
			for _, token := range index.Resolve(m) {
				if m.Kind != record.PulumiName && !own.API.Language.IsTerraform() {
					used[token] = m.Name
				}
			}
		}
	}
	for _, note := range notes {
		if i := naming.Reverted(note, notes); i >= 0 {
			notes[i].RevertedIn = note.Version
		}
	}
	return notes, used, nil
}

// findProperties gives each note the properties that it names among those that its entities' changes are about.
func findProperties(notes []record.Note, changes []record.Change, cur *api.Package) {
	if len(notes) == 0 {
		return
	}
	changed := map[string][]string{}
	for _, c := range changes {
		name, e := api.LastName(c.Path), cur.Entities[c.Token]
		// By `name`, a note means the resource's own and not that of data.name.
		shadowed := name != c.Path && e != nil && e.Inputs != nil && e.Inputs.Property(name) != nil
		if name != "" && !shadowed && c.Severity != record.Docs && !slices.Contains(changed[c.Token], name) {
			changed[c.Token] = append(changed[c.Token], name)
		}
	}
	for i, note := range notes {
		var names []string
		for _, token := range note.Tokens {
			names = append(names, changed[token]...)
		}
		if len(names) > 0 {
			notes[i].Properties = naming.PropertiesIn(note.Text, names)
		}
	}
}

// newTerraformNames returns the names that a tag gives and the previous one did not; if it gives none, those that the
// release's notes used.
func newTerraformNames(previous, tag *record.Tag, used map[string]string) map[string]string {
	if tag == nil || len(tag.TerraformNames) == 0 {
		return used
	}
	names := maps.Clone(tag.TerraformNames)
	if previous != nil {
		maps.DeleteFunc(names, func(token, name string) bool { return previous.TerraformNames[token] == name })
	}
	return names
}

// quotes returns the notes in the release's spans. Over several spans the upstream pin may have gone forwards and back
// again, so an upstream version's notes are taken once, and only if the release has that version.
func (r *Step) quotes() ([]record.Quote, error) {
	var all []record.Quote
	taken := map[string]bool{} // the upstream versions that a later span has told
	for _, span := range r.spans {
		quotes, err := span.Load()
		if err != nil {
			return nil, err
		}
		if len(r.spans) > 1 {
			quotes = slices.DeleteFunc(quotes, func(q record.Quote) bool {
				return q.Source == record.FromUpstream && (taken[q.Version] || !r.tookUpstream(q.Version))
			})
		}
		for _, q := range quotes {
			taken[q.Version] = taken[q.Version] || q.Source == record.FromUpstream
		}
		all = append(all, quotes...)
	}
	return all, nil
}

// tookUpstream reports whether an upstream version is known to be in the release's range.
func (r *Step) tookUpstream(text string) bool {
	if r.Upstream == nil {
		return false
	}
	v, err := version.Parse(text)
	from, fromErr := version.Parse(r.Upstream.From)
	to, toErr := version.Parse(r.Upstream.To)
	return errors.Join(err, fromErr, toErr) == nil && from.Compare(v) < 0 && v.Compare(to) <= 0
}
