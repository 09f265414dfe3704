package naming

import (
	"regexp"
	"slices"
	"strings"

	"github.com/annals-archive/annals/generator/internal/derive/prose"
	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/model/version"
)

var (
	// reverts matches the start of a note that takes another back, after any scope such as "alloydb:".
	reverts = regexp.MustCompile(`(?i)^(?:[\w()./ -]{1,40}: *)?revert(?:s|ed)?\b:?`)
	// asides are what follows the thing that is taken back: references, and what holds instead.
	asides = regexp.MustCompile(`\([^()]*\)|, (?:instead|as|because|since|which)\b.*`)
)

// IsRevert reports whether a note takes another back.
func IsRevert(note record.Note) bool { return len(takenBack(note)) > 0 }

// takenBack returns the stems of the words for what a note takes back.
func takenBack(note record.Note) []string {
	if !strings.Contains(strings.ToLower(note.Section+note.Text), "revert") {
		return nil
	}
	text := opening(note)
	if start := reverts.FindString(text); start != "" || strings.EqualFold(note.Section, "Reverts") {
		return stems(asides.ReplaceAllString(text[len(start):], ""))
	}
	return nil
}

func opening(note record.Note) string {
	if sentences := prose.Sentences(note.Text); len(sentences) > 0 {
		return sentences[0]
	}
	return ""
}

// stems returns the starts of a text's longer words, so that "requiring" and "required" agree. A name stays whole.
func stems(text string) (all []string) {
	const length = 5
	for _, w := range word.FindAllString(strings.ToLower(text), -1) {
		if !strings.Contains(w, "_") {
			w = w[:min(len(w), length)]
		}
		if len(w) > 2 && !slices.Contains(all, w) {
			all = append(all, w)
		}
	}
	return all
}

// Reverted returns the index of the note that another takes back, or -1. It has nearly every word that the other gives for it;
// and if several do, none is taken, since a note that wrongly reads as undone is worse than one that reads as in force.
func Reverted(by record.Note, among []record.Note) int {
	const leastWords = 3
	words, found := takenBack(by), -1
	later, err := version.Parse(by.Version)
	if len(words) < leastWords || err != nil {
		return -1
	}
	for i, note := range among {
		v, err := version.Parse(note.Version)
		if note.Source != by.Source || err != nil || v.Compare(later) > 0 || note.Class == record.GuideNote || IsRevert(note) {
			continue
		}
		own := stems(opening(note))
		lacking := slices.DeleteFunc(slices.Clone(words), func(w string) bool { return slices.Contains(own, w) })
		if len(lacking) > len(words)/6 {
			continue
		}
		if found >= 0 {
			return -1
		}
		found = i
	}
	return found
}
