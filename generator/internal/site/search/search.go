// Package search makes the search index. Each provider has a catalogue of its versions, entities and property names,
// and shards that say where each name occurs, of which a search loads the few it needs. With every name in the
// catalogue, a typo in any letter is still found. A large site also has a directory, which says whose catalogues to
// load. assets/src/search/data.ts is generated from these types.
package search

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/annals-archive/annals/generator/internal/derive/history"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/site/address"
	"github.com/annals-archive/annals/generator/internal/text/plaintext"
)

const (
	// shardBytes is the size from which a shard takes no further name.
	shardBytes = 48 << 10
	// placesPerName bounds the paths listed for one name in one entity. The shortest are kept.
	placesPerName = 40
	// placesPerMessage bounds those listed for one deprecation message, which every search loads.
	placesPerMessage = 40
	maxMessage       = 240
)

// Index is what a search loads first. Its addresses are from the site's root.
type Index struct {
	Providers  []Provider `json:"providers"`
	Leaves     []Script   `json:"leaves"` // of the directory, if the site has one
	HeadLength int        `json:"headLength"`
	Pages      []Page     `json:"pages"`
}

// NewIndex returns an index with nothing in it but the directory's leaves, which may be none.
func NewIndex(leaves []Script) *Index {
	return &Index{Providers: []Provider{}, Leaves: append([]Script{}, leaves...), HeadLength: headLength, Pages: []Page{}}
}

// Provider says where a provider's pages and catalogue are.
type Provider struct {
	Name      string `json:"name"`
	Dir       string `json:"dir"`
	Catalogue Script `json:"catalogue"`
}

// Script is a data script that counts against what one search may load.
type Script struct {
	Src  string `json:"src"`
	Size int    `json:"size"` // in bytes
}

// Page is a text of the user's own.
type Page struct {
	Title string `json:"title"`
	Href  string `json:"href"`
	Text  string `json:"text"`
}

// Catalogue is the part of a provider's index that every search of it loads.
type Catalogue struct {
	Provider     string           `json:"provider"`
	Dir          string           `json:"dir"`      // which the links below are relative to
	Versions     [][2]string      `json:"versions"` // version and link, highest first
	Entities     []Entity         `json:"entities"`
	Names        []string         `json:"names"` // of properties, folded and sorted
	Shards       []ShardRef       `json:"shards"`
	Deprecations []Deprecation    `json:"deprecations"`
	Exports      []ExportShardRef `json:"exports"`
	Notes        *NoteIndex       `json:"notes,omitempty"`
}

// Entity is a resource, function or provider.
type Entity struct {
	Token     string `json:"token"`
	Name      string `json:"name"`
	Kind      string `json:"kind"`
	Href      string `json:"href"`
	Gone      bool   `json:"gone,omitempty"`
	Terraform string `json:"terraform,omitempty"` // its name there
	Successor string `json:"successor,omitempty"` // the token that takes its place
}

// Shard has the places of each name of a stretch of Catalogue.Names.
type Shard [][]Place

// ShardRef says which script holds the names from an index of Catalogue.Names on.
type ShardRef struct {
	First  int    `json:"first"`
	Script string `json:"script"`
}

// Deprecation is a message and everything that bears it.
type Deprecation struct {
	Message string  `json:"message"`
	Places  []Place `json:"places"`
}

// Place is a property, written "ENTITY ANCHOR": an index of Catalogue.Entities, and an anchor on its timeline.
// " gone" follows if the latest release lacks it, " side" if the other side still has its path, and " =PATH" if the package's
// language spells its path otherwise.
// A Place with no anchor is the entity itself.
type Place string

// Entry is what one entity adds to the index.
type Entry struct {
	Entity       Entity
	Places       []NamedPlace
	Deprecations []NamedPlace // by their messages
}

// NamedPlace is a Place without its entity, and the text by which it is found.
type NamedPlace struct{ Name, Anchor string }

// NewEntry returns the entry of a timeline, whose page is at href from the provider's folder.
func NewEntry(t *history.LoadedTimeline, href string) *Entry {
	e, tree, gone := t.Entity, t.Tree, t.LastSeen != "" && !t.Unread
	entry := &Entry{Entity: Entity{t.Token, e.Spelling(), e.Kind.Noun(), href, gone, t.TerraformName, ""}}
	if t.Successor != nil {
		entry.Entity.Successor = t.Successor.Token
	}
	if t.Deprecation != nil {
		entry.deprecate(t.Deprecation.Message, "")
	}
	listed := make(map[string]*history.Property, len(tree.Properties))
	for _, current := range []bool{true, false} {
		counts := make(map[string]int, len(tree.Properties))
		for _, p := range tree.Properties {
			other := listed[p.Path]
			if (p.Now != nil) != current || other != nil && (other.Now != nil) == current {
				continue
			}
			listed[p.Path] = p
			anchor := address.PropertyAnchor(string(p.Side), p.Path)
			if !current || gone {
				anchor += " gone"
			}
			if other != nil {
				anchor += " side"
			}
			if local := p.LocalPath(); local != p.Path {
				anchor += " =" + local
			}
			counts[p.Name]++
			if counts[p.Name] <= placesPerName {
				entry.Places = append(entry.Places, NamedPlace{api.Fold(p.Name), anchor})
			}
			if other == nil {
				entry.deprecate(p.Latest().Property.Deprecation, anchor)
			}
		}
	}
	return entry
}

func (e *Entry) deprecate(message, anchor string) {
	if message != "" {
		e.Deprecations = append(e.Deprecations, NamedPlace{plaintext.Clip(plaintext.OneLine(message), maxMessage), anchor})
	}
}

// Build fills in a catalogue's entities, names and deprecations. It passes each shard to publish, which
// returns the address that it gave it.
func Build(catalogue *Catalogue, entries []*Entry, publish func(shard Shard) (string, error)) error {
	byName, byMessage := map[string][]Place{}, map[string][]Place{}
	catalogue.Entities, catalogue.Deprecations, catalogue.Shards = []Entity{}, []Deprecation{}, []ShardRef{}
	for i, entry := range entries {
		catalogue.Entities = append(catalogue.Entities, entry.Entity)
		prefix := strconv.Itoa(i) + " "
		for _, p := range entry.Places {
			byName[p.Name] = append(byName[p.Name], Place(prefix+p.Anchor))
		}
		for _, p := range entry.Deprecations {
			if len(byMessage[p.Name]) < placesPerMessage {
				byMessage[p.Name] = append(byMessage[p.Name], Place(strings.TrimSpace(prefix+p.Anchor)))
			}
		}
	}
	for _, message := range slices.Sorted(maps.Keys(byMessage)) {
		catalogue.Deprecations = append(catalogue.Deprecations, Deprecation{message, byMessage[message]})
	}
	catalogue.Names = append([]string{}, slices.Sorted(maps.Keys(byName))...)
	var shard Shard
	size := 0
	for i, name := range catalogue.Names {
		shard = append(shard, byName[name])
		for _, place := range byName[name] {
			size += len(place)
		}
		if size < shardBytes && i < len(catalogue.Names)-1 {
			continue
		}
		script, err := publish(shard)
		if err != nil {
			return err
		}
		catalogue.Shards = append(catalogue.Shards, ShardRef{i + 1 - len(shard), script})
		shard, size = nil, 0
	}
	return nil
}
