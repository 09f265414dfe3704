package timeline

import (
	"slices"
	"strconv"
	"strings"

	"github.com/annals-archive/annals/generator/internal/report/phrase"
	"github.com/annals-archive/annals/generator/internal/site/address"
	"github.com/annals-archive/annals/generator/internal/site/frame"
	"github.com/annals-archive/annals/generator/internal/site/output"
	"github.com/annals-archive/annals/generator/internal/site/parts"
	"github.com/annals-archive/annals/generator/internal/site/search"
	"github.com/annals-archive/annals/generator/internal/text/plaintext"
)

// noteTextInResult is how many bytes of a note a search shows.
const noteTextInResult = 240

// writeCatalogue writes the provider's search index, and returns what the site's needs of it.
func (p *entities) writeCatalogue(out *output.Section, entries []*search.Entry, exports []search.Export) (search.Listing, error) {
	catalogue := &search.Catalogue{Provider: p.Name, Dir: p.At.Dir(), Versions: [][2]string{}}
	for _, r := range slices.Backward(p.history.Releases) {
		catalogue.Versions = append(catalogue.Versions, [2]string{r.Version, strings.TrimPrefix(p.At.Release(r.Version).Index(), p.At.Dir())})
	}
	err := search.Build(catalogue, entries, func(shard search.Shard) (string, error) {
		return p.WriteShard(out, address.ProviderData(p.At, "search", strconv.Itoa(len(catalogue.Shards))), shard)
	})
	if err != nil {
		return search.Listing{}, err
	}
	err = search.AddExports(catalogue, exports, func(shard search.ExportShard) (string, error) {
		return p.WriteShard(out, address.ProviderData(p.At, "search", "exports"+strconv.Itoa(len(catalogue.Exports))), shard)
	})
	if err != nil {
		return search.Listing{}, err
	}
	notes, shards := p.searchedNotes(), 0
	err = search.AddNotes(catalogue, notes, func(shard any) (string, error) {
		shards++
		return p.WriteShard(out, address.ProviderData(p.At, "search", "notes"+strconv.Itoa(shards)), shard)
	})
	if err != nil {
		return search.Listing{}, err
	}
	script, err := frame.WriteSizedData(out, address.ProviderData(p.At, "search", ""), catalogue)
	return search.Listing{Catalogue: script, Terms: search.NewTerms(catalogue, exports, notes)}, err
}

// searchedNotes returns all notes but chores, newest first. Each is also found by the names of its entities.
func (p *entities) searchedNotes() []search.Note {
	var notes []search.Note
	for _, r := range slices.Backward(p.history.Releases) {
		page := strings.TrimPrefix(p.At.Release(r.Version).Index(), p.At.Dir())
		for _, note := range phrase.GravestFirst(r.Notes) {
			topic := phrase.TopicOfNote(note)
			if topic.ID == phrase.OtherNotes {
				continue
			}
			var names []string
			for _, token := range note.Tokens {
				names = append(names, plaintext.OneLine(r.Entity(token).Spelling()))
			}
			title, text := r.Version, parts.NoteText(note)
			if len(names) > 0 {
				title = phrase.List(names) + " in " + r.Version
			}
			notes = append(notes, search.Note{
				Title: title, Label: topic.Label, Text: plaintext.Clip(text, noteTextInResult),
				Href: page + "#" + parts.NoteAnchor(note), Searched: strings.Join(append(names, text), " "),
			})
		}
	}
	return notes
}
