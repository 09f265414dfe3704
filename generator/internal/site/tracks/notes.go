package tracks

import (
	"strconv"

	"github.com/annals-archive/annals/generator/internal/report/phrase"
)

// Notes are those of one release, or of one shard. The compare page loads the first kind for all entities, and the
// second for a few.
type Notes []Note

// Note is a quotation from a repository.
type Note struct {
	Version string  `json:"version"` // of its release
	Order   int     `json:"order"`   // among the notes of its release
	Topic   string  `json:"topic"`   // its ID
	Open    bool    `json:"-"`
	Named   []Named `json:"named,omitempty"`
	// Service and Properties are those of record.Note.
	Service    string   `json:"service,omitempty"`
	Properties []string `json:"properties,omitempty"`
	// RevertedBy is the version of the release, its own or a later one, that takes it back.
	RevertedBy string          `json:"revertedBy,omitempty"`
	Gist       phrase.Sentence `json:"gist,omitempty"`
	Title      string          `json:"title,omitempty"`
	HTML       string          `json:"html"` // from package markup, and so safe to put in a page
	Author     string          `json:"author"`
	Source     string          `json:"source"`
	Href       string          `json:"href,omitempty"` // of its source
	Anchor     string          `json:"anchor"`         // on its release's page
}

// Named is an entity that a note names.
type Named struct {
	Entity
	Href string `json:"href"` // of its timeline, from the compare page
}

// WriteNotes spreads the notes of all releases over shards, by the tokens that they name, and returns the address of
// each shard. A note that names nothing and calls for attention may be about any entity, and counts as naming the empty token.
func WriteNotes(notes Notes, write Writer) ([]string, error) {
	const framing = 250 // about what a note takes beside its text
	size := 0
	for _, note := range notes {
		size += len(note.HTML) + framing
	}
	if size == 0 {
		return []string{}, nil
	}
	shards := make([]Notes, shardCount(size))
	for _, note := range notes {
		var homes []int
		for _, named := range note.Named {
			homes = append(homes, shardOf(named.Token, len(shards)))
		}
		if len(homes) == 0 && note.Open {
			homes = append(homes, shardOf("", len(shards)))
		}
		for _, home := range sortedSet(homes) {
			shards[home] = append(shards[home], note)
		}
	}
	scripts := make([]string, len(shards))
	for i, shard := range shards {
		var err error
		if scripts[i], err = write("notes-on-"+strconv.Itoa(i), append(Notes{}, shard...)); err != nil {
			return nil, err
		}
	}
	return scripts, nil
}
