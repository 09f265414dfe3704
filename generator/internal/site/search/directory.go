package search

import (
	"maps"
	"slices"
	"strings"

	"github.com/annals-archive/annals/generator/internal/model/api"
)

// The catalogues of many providers are too much to load for one search. Such a site has a directory of all its names,
// cut into leaves. A search loads the few leaves that can hold what was typed, which give it some entities at once
// and tell it whose catalogues are worth loading.
//
// A name is filed twice: by its head, which is its first letters, and by its tail, which is the rest. One wrong letter
// leaves either of them whole, so a typo is still found. assets/src/search/directory.ts is the other half.

const (
	headLength = 4
	// wholeSiteBytes is the size of catalogues up to which a search loads them all: about 250 kB gzipped.
	wholeSiteBytes = 1_600_000
	// leafBytes is what leaves have at most on average: about 6 kB gzipped.
	leafBytes = 32 << 10
	// entitiesPerLeaf bounds one provider's, of which hundreds may start with "data". The rest are there by name alone.
	entitiesPerLeaf = 10
	// entityBytes is about what an Entity takes as JSON.
	entityBytes = 180
)

// Listing is what one provider adds to the site's index. It is kept between builds, so that a new release of one
// provider does not need the others.
type Listing struct {
	Catalogue Script
	Terms     Terms
}

// Terms is what a provider can be searched for, or the part of that which is in one leaf.
type Terms struct {
	Entities []Entity `json:"entities,omitempty"`
	Names    string   `json:"names,omitempty"` // of whatever a program can name: folded, with spaces between
	Words    string   `json:"words,omitempty"` // likewise, of deprecation messages and notes; and versions
}

// Leaf is one script of the directory. It has the terms that are filed there, by provider.
type Leaf map[string]Terms

// NewTerms returns the terms of a finished catalogue, and of the exports and notes that were added to it.
func NewTerms(c *Catalogue, exports []Export, notes []Note) Terms {
	names := slices.Clone(c.Names)
	for _, e := range c.Entities {
		module, bare := splitName(e.Name)
		names = append(names, module, bare, module+bare, api.Fold(e.Terraform))
	}
	for _, e := range exports {
		_, bare := splitName(e.Name)
		names = append(names, bare)
	}
	words := map[string]bool{}
	add := func(text string) {
		for _, word := range wordsOf(text) {
			words[word] = true
		}
	}
	for _, d := range c.Deprecations {
		add(d.Message)
	}
	for _, note := range notes {
		add(note.Searched)
	}
	for _, version := range c.Versions {
		words[version[0]] = true
	}
	slices.Sort(names)
	return Terms{c.Entities, strings.Join(slices.Compact(names), " "), strings.Join(slices.Sorted(maps.Keys(words)), " ")}
}

// splitName returns the last part of a dotted name, and the parts before it run together, all folded.
func splitName(dotted string) (module, bare string) {
	folded := api.Fold(dotted)
	cut := strings.LastIndexByte(folded, '.') + 1
	return strings.ReplaceAll(folded[:cut], ".", ""), folded[cut:]
}

// NewDirectory returns the leaves for the listings of some providers, by name; none if a search can load every catalogue.
func NewDirectory(listings map[string]Listing) []Leaf {
	catalogues, size := 0, 0
	for _, l := range listings {
		catalogues += l.Catalogue.Size
		size += entityBytes*len(l.Terms.Entities) + 2*len(l.Terms.Names) + len(l.Terms.Words)
	}
	if len(listings) < 2 || catalogues <= wholeSiteBytes {
		return nil
	}
	// A power of two seldom changes, so a new release changes only the leaves of its new names.
	count := 1
	for count*leafBytes < size {
		count *= 2
	}
	leaves := make([]Leaf, count)
	for i := range leaves {
		leaves[i] = Leaf{}
	}
	drafts := make([]draft, count)
	for provider, l := range listings {
		file(drafts, l.Terms)
		for i := range drafts {
			if terms, found := drafts[i].take(); found {
				leaves[i][provider] = terms
			}
		}
	}
	return leaves
}

// draft gathers one provider's part of a leaf. Each term has a space before it.
type draft struct {
	entities     []Entity
	names, words []byte
}

// take returns the terms, and empties the draft for the next provider.
func (d *draft) take() (terms Terms, found bool) {
	found = len(d.names)+len(d.words) > 0
	terms = Terms{slices.Clone(shortest(d.entities)), strings.TrimSpace(string(d.names)), strings.TrimSpace(string(d.words))}
	*d = draft{d.entities[:0], d.names[:0], d.words[:0]}
	return terms, found
}

func file(drafts []draft, terms Terms) {
	for _, e := range terms.Entities {
		_, bare := splitName(e.Name)
		head, _ := leavesOf(bare, len(drafts))
		drafts[head].entities = append(drafts[head].entities, e)
	}
	add := func(list *[]byte, term string) { *list = append(append(*list, ' '), term...) }
	for name := range strings.FieldsSeq(terms.Names) {
		head, tail := leavesOf(name, len(drafts))
		add(&drafts[head].names, name)
		if tail != head {
			add(&drafts[tail].names, name)
		}
	}
	for word := range strings.FieldsSeq(terms.Words) {
		head, _ := leavesOf(word, len(drafts))
		add(&drafts[head].words, word)
	}
}

// shortest returns the entities that a leaf has room for. A short name is the likeliest to be in many providers, which
// is when their catalogues cannot all be loaded.
func shortest(entities []Entity) []Entity {
	length := func(e Entity) int { return len(e.Name) - strings.LastIndexByte(e.Name, '.') }
	slices.SortStableFunc(entities, func(a, b Entity) int { return length(a) - length(b) })
	return entities[:min(len(entities), entitiesPerLeaf)]
}

// leavesOf returns the leaves of a term's head and tail.
func leavesOf(term string, count int) (head, tail int) {
	// A prime keeps the hash exact in JavaScript's numbers too.
	const prime = 1_000_003
	letters := 0
	for _, letter := range term {
		if letters < headLength {
			head = (head*257 + int(letter)) % prime
		} else {
			tail = (tail*257 + int(letter)) % prime
		}
		letters++
	}
	return head % count, tail % count
}
