package store

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/text/safename"
)

// TagEntry is a stored tag without its TerraformNames and Replaces, which Load supplies.
type TagEntry struct {
	record.Tag
	// ID changes whenever the record does.
	ID string `json:"-"`

	path string
}

// SpanEntry is a stored span without its Quotes, which Load supplies.
type SpanEntry struct {
	record.Span
	// Count is how many quotes it has.
	Count int `json:"count"`
	// ID changes whenever the record does.
	ID string `json:"-"`

	path string
}

// tokenFacts is what a tag says of one token.
type tokenFacts struct {
	token, terraformName string
	replacesKnown        bool
	replaces             []string
}

func (s *Records) takeTag(file recordFile) error {
	entry := &TagEntry{ID: file.id, path: file.path}
	err := file.decodeHead(entry)
	if err == nil {
		s.tags[entry.Version] = entry
	}
	return err
}

// Tag returns what was read at a release's tag, or nil.
func (s *Records) Tag(version string) *TagEntry { return s.tags[version] }

// PutTag stores what was read at a release's tag.
func (s *Records) PutTag(tag *record.Tag) error {
	tokens := slices.AppendSeq(slices.Collect(maps.Keys(tag.TerraformNames)), maps.Keys(tag.Replaces))
	slices.Sort(tokens)
	var facts []tokenFacts
	for _, token := range slices.Compact(tokens) {
		replaces, known := tag.Replaces[token]
		facts = append(facts, tokenFacts{token, tag.TerraformNames[token], known, replaces})
	}
	path := filepath.Join(s.dir, "tags", safename.Of(tag.Version)+".tag")
	return writeRecord(path, tag, encodeEach(facts, tokenFactsFields), s.takeTag)
}

// Load reads the whole tag.
func (e *TagEntry) Load() (*record.Tag, error) {
	tag := e.Tag
	tag.TerraformNames, tag.Replaces = map[string]string{}, map[string][]string{}
	err := readBody(e.path, tokenFactsFields, func(f *tokenFacts) {
		if f.terraformName != "" {
			tag.TerraformNames[f.token] = f.terraformName
		}
		if f.replacesKnown {
			tag.Replaces[f.token] = f.replaces
		}
	})
	return &tag, err
}

func (s *Records) takeSpan(file recordFile) error {
	entry := &SpanEntry{ID: file.id, path: file.path}
	err := file.decodeHead(entry)
	if err == nil {
		s.spans[[2]string{entry.From, entry.To}] = entry
	}
	return err
}

// Span returns the stored notes of the step from one version to another, or nil.
func (s *Records) Span(from, to string) *SpanEntry { return s.spans[[2]string{from, to}] }

// SpansBetween returns the fewest stored spans that lead from one version to another, the last step first. It is nil
// if none do.
func (s *Records) SpansBetween(from, to string) []*SpanEntry {
	if direct := s.Span(from, to); direct != nil {
		return []*SpanEntry{direct}
	}
	all := slices.SortedFunc(maps.Values(s.spans), func(a, b *SpanEntry) int { return strings.Compare(a.path, b.path) })
	routes := map[string][]*SpanEntry{to: nil}
	for queue := []string{to}; len(queue) > 0; queue = queue[1:] {
		for _, span := range all {
			if _, reached := routes[span.From]; span.To == queue[0] && !reached {
				routes[span.From] = append(slices.Clone(routes[span.To]), span)
				queue = append(queue, span.From)
			}
		}
	}
	return routes[from]
}

// PutSpan stores the notes of a step. Those of the release's other bases stay.
func (s *Records) PutSpan(span *record.Span) error {
	name := fmt.Sprintf("%.100s-%.12s.span", safename.Of(span.To), checksum([]byte(span.From+" "+span.To)))
	head := &SpanEntry{Span: *span, Count: len(span.Quotes)}
	return writeRecord(filepath.Join(s.dir, "notes", name), head, encodeEach(span.Quotes, quoteFields), s.takeSpan)
}

// Load reads the span's quotes.
func (e *SpanEntry) Load() ([]record.Quote, error) {
	var quotes []record.Quote
	err := readBody(e.path, quoteFields, func(q *record.Quote) { quotes = append(quotes, *q) })
	return quotes, err
}

// readBody passes each item of a record to use. It is for the kinds of record that format 1 did not have.
func readBody[T any](path string, fields func(*message, *T), use func(*T)) error {
	return decodeEach(path, fields, func(c *cursor, _ *T) { c.fail() }, use)
}
